#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bulkkot/image/image.hpp"
#include "sprite/packer.hpp"

namespace bulkkot {

struct PageTexture;

/// The CPU side of one texture: a page of an atlas, or one mip level of a RenderTarget.
class AtlasPage {
public:
    /// The edge of each image is extruded by this many texels, so that filtering never samples another image.
    static constexpr int gutter = 1;

    struct Upload {
        glm::ivec2 corner;
        /// Includes the gutter.
        Image image;
    };

    explicit AtlasPage(glm::ivec2 page_size, bool is_target = false)
        : size(page_size), is_render_target(is_target), packer_(page_size) {}

    /// Returns the area of the premultiplied `image` on the page, or `std::nullopt` if it does not fit.
    std::optional<PixelRect> add_image(const Image& image);
    /// The whole of a render target. OpenGL's rows start at the bottom.
    [[nodiscard]] glm::u16vec4 get_drawn_texels() const { return {0, size.y, size.x, 0}; }

    const glm::ivec2 size;
    const bool is_render_target;
    /// The renderer consumes these.
    std::vector<Upload> pending_uploads;
    /// Created by the renderer on first use, and freed with the page.
    std::shared_ptr<PageTexture> gpu_texture;
    /// The previous mip level of a RenderTarget.
    std::shared_ptr<AtlasPage> larger_level;
    /// How often the target has been drawn into. A mip level has the version that it was generated from.
    std::uint64_t version = 0;

private:
    RectPacker packer_;
};

}  // namespace bulkkot
