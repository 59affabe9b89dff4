#pragma once

#include <vector>

#include "bulkkot/core/color.hpp"
#include "bulkkot/image/image.hpp"
#include "gl/object.hpp"

namespace bulkkot {

enum class PixelFormat { rgba8, rgba16f, rgba32f };

/// A non-owning view of the bottom left `size` pixels of a framebuffer.
struct Surface {
    /// 0 is the default framebuffer.
    unsigned framebuffer = 0;
    glm::ivec2 size{};
    PixelFormat format = PixelFormat::rgba8;
    bool is_multisampled = false;
    /// It belongs to the host of a GuestRenderer, so its format and its read buffer are unknown.
    bool is_external = false;
    /// The color attachment if a compute shader can bind it as an image, and otherwise 0.
    unsigned image_texture = 0;
};

/// The sized internal format of OpenGL.
unsigned get_internal_format(PixelFormat format);

/// A framebuffer with a texture as its color attachment.
class OffscreenSurface {
public:
    /// On a software renderer, an RGBA8 surface has no `image_texture` unless `needs_image` is true.
    explicit OffscreenSurface(glm::ivec2 size, PixelFormat format = PixelFormat::rgba8,
                              bool needs_image = false);

    [[nodiscard]] const Surface& get_surface() const { return surface_; }
    [[nodiscard]] unsigned get_texture_name() const { return texture_.name(); }
    void bind_texture(int unit) const;

private:
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    Surface surface_;
};

/// Reads the surface as an opaque image. Blocks until drawing has finished.
Image read_image(const Surface& surface);
/// The same with straight alpha, for a frame whose background was transparent.
Image read_transparent_image(const Surface& surface);
/// Reads the surface without rounding or clamping, top row first.
std::vector<Color> read_float_pixels(const Surface& surface);

}  // namespace bulkkot
