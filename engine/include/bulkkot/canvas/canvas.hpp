#pragma once

#include <functional>
#include <limits>
#include <string_view>

#include "bulkkot/canvas/camera.hpp"
#include "bulkkot/canvas/render_target.hpp"
#include "bulkkot/canvas/sprite.hpp"
#include "bulkkot/core/color.hpp"
#include "bulkkot/core/profiler.hpp"
#include "bulkkot/particles/particle_system.hpp"

namespace bulkkot {

struct CommandList;
class CommandRecorder;

/// The resources that outlive a frame: the atlas, and the caches of glyphs and effect textures in it.
class Assets {
public:
    /// Starts with an empty atlas. Fonts are loaded when text is first drawn.
    Assets();
    /// Takes over the atlas and the caches.
    Assets(Assets&& other) noexcept;
    /// Takes over the atlas and the caches.
    Assets& operator=(Assets&& other) noexcept;
    ~Assets();

    /// Shared by sprites and text, so that both can be in one draw call.
    Atlas atlas;

private:
    friend class Canvas;
    struct Caches;
    std::unique_ptr<Caches> caches_;
};

/// The size and the time of a frame.
struct View {
    /// In scene units, which are pixels except on a HiDPI display. The origin is the top left corner.
    glm::vec2 size{};
    /// Pixels per scene unit.
    float pixel_ratio = 1;
    /// From the start of the scene.
    Duration time{};
    /// The interpolation factor of `time` between the states of the last two ticks, from 0 to 1.
    float blend = 1;
    /// Receives the zones of `Canvas::zone`. It may be null.
    Profiler* profiler = nullptr;
    /// The default of `ParticleLimit::work`.
    double most_work = 1e10;
};

/// How a picture is drawn.
struct SpriteStyle {
    /// The position of the picture's pivot, which is also the origin of scaling, flipping and rotation.
    glm::vec2 position{};
    /// The scale factor along each axis.
    glm::vec2 scale{1};
    /// In radians, clockwise.
    float rotation = 0;
    /// Mirrors the picture horizontally.
    bool flip_x = false;
    /// Mirrors the picture vertically.
    bool flip_y = false;
    /// Multiplies the color and the alpha. In a frame with bloom, a color channel may exceed 1.
    Color tint{1};
    /// Higher layers are drawn over lower ones.
    int layer = 0;
};

/// How a line, a disc or a box is filled.
struct ShapeStyle {
    /// The fill color.
    Color color{1};
    /// Higher layers are drawn over lower ones.
    int layer = 0;
};

/// How a line of text is drawn.
struct TextStyle {
    /// The position of `anchor`.
    glm::vec2 position{};
    /// A point of the text: (0, 0) is its top left corner, and (1, 1) the end of its baseline.
    glm::vec2 anchor{};
    /// The font size, in units per em.
    float size = 16;
    /// Color glyphs, such as emoji, use only its alpha.
    Color color{1};
    /// Higher layers are drawn over lower ones.
    int layer = 0;
    /// Wider text is truncated with an ellipsis.
    float max_width = std::numeric_limits<float>::infinity();
    /// In radians, clockwise, about `position`.
    float rotation = 0;
};

/// A frame that exceeds either limit has its particles thinned, which the overlay reports.
struct ParticleLimit {
    /// The maximum particle count.
    double particles = 100'000'000;
    /// The maximum sum of covered pixels, overdraw included, and of simulation steps to replay the particles.
    /// The default is `View::most_work`.
    std::optional<double> work{};
};

/// Records the draw commands of a frame, without calling OpenGL. Higher layers are drawn over lower ones, and
/// within a layer later commands are drawn over earlier ones.
class Canvas {
public:
    /// Starts an empty frame. `assets` must outlive the canvas.
    Canvas(Assets& assets, const View& view);
    ~Canvas();

    /// The size, pixel ratio and time of the frame.
    [[nodiscard]] const View& view() const { return view_; }
    /// In scene units.
    [[nodiscard]] glm::vec2 size() const { return view_.size; }
    /// The time that is drawn, from the start of the scene.
    [[nodiscard]] Duration time() const { return view_.time; }

    /// Times the rest of the enclosing scope under `name` in the profiler.
    [[nodiscard]] Zone zone(std::string_view name) const { return {view_.profiler, name}; }
    /// Scales a scene of `size` to fit the frame, aligned to the top left corner. Call it before drawing.
    void fit(glm::vec2 size);

    /// Later commands are in the camera's world coordinates or, with `std::nullopt`, in scene units. Throws
    /// Error unless the zoom is from 1e-6 to 1e6.
    void set_camera(const std::optional<Camera>& camera);
    /// Sets the clear color, which is black by default. `std::nullopt` draws over the existing contents.
    void set_background(std::optional<Color> color);
    /// Renders the frame in HDR, adds bloom of `strength`, from 0 to 1000, and tone maps the result.
    void set_bloom(float strength);
    /// Throws Error if a limit is negative or NaN.
    void set_particle_limit(const ParticleLimit& limit);

    /// Draws a picture. Throws Error if it is empty.
    void draw(const Picture& picture, const SpriteStyle& style);
    /// Draws a clip that started at time 0. For a later start, draw `clip.at(time() - start)`.
    void draw(const SpriteClip& clip, const SpriteStyle& style) { draw(clip.at(view_.time), style); }
    /// Draws the first clip of a sprite.
    void draw(const Sprite& sprite, const SpriteStyle& style) { draw(sprite.first_clip(), style); }
    /// Draws a particle system at `time()`. Throws Error if the system is never advanced.
    void draw(const ParticleSystem& particles, int layer = 0) { draw_at(particles, view_.time, layer); }
    /// Draws a particle system that has its own clock.
    void draw_at(const ParticleSystem& particles, Duration time, int layer = 0);
    /// Draws a line segment with round caps.
    void line(glm::vec2 from, glm::vec2 to, float width, const ShapeStyle& style);
    /// Draws a filled circle.
    void disc(glm::vec2 center, float radius, const ShapeStyle& style);
    /// Draws a filled rectangle with rounded corners.
    void box(const Rect& rect, float corner_radius, const ShapeStyle& style);
    /// Draws one line of UTF-8 text, in any script that the system has a font for.
    void text(std::string_view text, const TextStyle& style);
    /// Returns the width of `text` at font size `size`.
    float text_width(std::string_view text, float size);

    /// Replaces the contents of `target` before the rest of the frame is drawn. Another call in the same
    /// frame affects only later commands. `draw_contents` receives a transparent canvas of the target's size.
    /// Throws Error if it draws `target` itself.
    void draw_into(const RenderTarget& target, const std::function<void(Canvas&)>& draw_contents);

    /// Returns the recorded commands. The engine calls it; CommandList is opaque to games.
    CommandList finish();

private:
    [[nodiscard]] glm::vec2 to_scene_position(glm::vec2 world_position) const {
        return offset_ + zoom_ * world_position;
    }
    /// The result is in pixels.
    [[nodiscard]] glm::vec2 snap_to_pixel(glm::vec2 world_position) const;
    void draw_shape(glm::vec2 center, glm::vec2 axis, glm::vec2 size, float radius, const ShapeStyle& style);

    Assets* assets_;
    View view_;
    float zoom_ = 1;
    glm::vec2 offset_{};
    /// `offset_` in whole pixels.
    glm::vec2 pixel_offset_{};
    ParticleLimit particle_limit_;
    std::unique_ptr<CommandRecorder> recorder_;
};

}  // namespace bulkkot
