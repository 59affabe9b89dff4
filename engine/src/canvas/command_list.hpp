#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "bulkkot/core/color.hpp"
#include "canvas/effect_texture_cache.hpp"

namespace bulkkot {

/// One sprite, glyph or shape: a parallelogram, in the vertex layout of shaders/quad/quad.vert.
struct Quad {
    static constexpr float no_radius = -1;

    glm::vec2 origin{};
    glm::vec2 x_axis{};
    glm::vec2 y_axis{};
    glm::u16vec4 texels{};
    /// Premultiplied.
    Pixel color{};
    /// The corner radius of a shape, or `no_radius` for a textured quad.
    float radius = no_radius;
    /// Multiplies the red, green and blue of `color`. It is above 1 for an HDR tint.
    float intensity = 1;

    [[nodiscard]] float get_area() const { return std::abs(glm::dot(rotate_clockwise(x_axis), y_axis)); }
};

inline constexpr auto is_textured_quad = [](const Quad& quad) { return quad.radius == Quad::no_radius; };

struct QuadGeometry {
    std::vector<Quad> quads{};
    bool has_shapes = false;
    /// The sum of the quads' areas, in scene units.
    double area = 0;

    /// The mean area of a quad in pixels, clamped from 1 to the area of the surface.
    [[nodiscard]] double get_mean_pixels(glm::dvec2 surface_size, float pixel_ratio) const;
};

/// Each batch has its own texture and blend mode, so that one dispatch can draw several emitters.
struct ParticleGeometry {
    std::vector<TexturedParticleBatch> batches{};
};

struct Material {
    /// Null if the geometry samples no texture, and is therefore compatible with any.
    std::shared_ptr<AtlasPage> texture{};
    Filter filter = Filter::smooth;
};

/// From scene units to pixels. The camera is already applied to the geometry, because sprites are snapped to
/// pixels after it, and so that a change of camera does not end a batch.
struct Transform {
    float pixel_ratio = 1;

    bool operator==(const Transform&) const = default;
};

struct DrawCommand {
    std::variant<QuadGeometry, ParticleGeometry> geometry;
    Material material{};
    Transform transform{};
    /// In pixels from the top left corner of the target.
    std::optional<PixelRect> clip{};
};

struct CommandList;

/// The commands that fill a RenderTarget.
struct OffscreenCommands {
    std::shared_ptr<AtlasPage> page;
    std::shared_ptr<const CommandList> list;
};

/// A frame as plain data.
struct CommandList {
    /// The clear color; `std::nullopt` draws over the existing contents.
    std::optional<Color> background = Color(0, 0, 0, 1);
    std::vector<DrawCommand> commands{};
    /// Whether the commands are drawn into a floating-point target, which is then tone mapped.
    bool is_hdr = false;
    /// The strength of the bloom pass, which requires `is_hdr`.
    std::optional<float> bloom{};
    bool thinned = false;
    /// Drawn first, in order. Their own `offscreens` are empty.
    std::vector<OffscreenCommands> offscreens{};
};

/// Returns the commands that scale the render target `page` to a surface of `size`.
CommandList create_copy_list(const std::shared_ptr<AtlasPage>& page, glm::ivec2 size);

}  // namespace bulkkot
