#include "gl/surface.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "gl/device.hpp"
#include "gl/storage.hpp"

namespace bulkkot {
namespace {

template <class T>
void read_pixels_top_down(const Surface& surface, GLenum channel_type, std::span<T> pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glReadPixels(0, 0, surface.size.x, surface.size.y, GL_RGBA, channel_type, pixels.data());
    gl::require_no_error("drawing");
    const auto get_row = [&](int y) { return pixels.begin() + std::ptrdiff_t{y} * surface.size.x; };
    for (int y = 0; y < surface.size.y / 2; ++y)
        std::swap_ranges(get_row(y), get_row(y + 1), get_row(surface.size.y - 1 - y));
}

}  // namespace

unsigned get_internal_format(PixelFormat format) {
    if (format == PixelFormat::rgba8) return GL_RGBA8;
    return format == PixelFormat::rgba16f ? GL_RGBA16F : GL_RGBA32F;
}

OffscreenSurface::OffscreenSurface(glm::ivec2 size, PixelFormat format, bool needs_image)
    : surface_{framebuffer_.name(), size, format} {
    // An image needs a sized format, but llvmpipe's fast rectangles need the channel order of the unsized
    // one.
    const bool is_image = needs_image || format != PixelFormat::rgba8 || !is_software_renderer();
    texture_ = gl::create_texture(size, is_image ? get_internal_format(format) : GL_RGBA);
    if (is_image) surface_.image_texture = texture_.name();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(std::format(
            "this OpenGL driver cannot create a framebuffer of {}x{}. Use a smaller size.", size.x, size.y));
    }
}

void OffscreenSurface::bind_texture(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glActiveTexture(GL_TEXTURE0);
}

Image read_transparent_image(const Surface& surface) {
    Image image(surface.size);
    read_pixels_top_down(surface, GL_UNSIGNED_BYTE, image.get_pixels());
    return unpremultiply_alpha(std::move(image));
}

Image read_image(const Surface& surface) {
    Image image(surface.size);
    read_pixels_top_down(surface, GL_UNSIGNED_BYTE, image.get_pixels());
    for (Pixel& pixel : image.get_pixels()) pixel.a = 255;
    return image;
}

std::vector<Color> read_float_pixels(const Surface& surface) {
    std::vector<Color> pixels(static_cast<std::size_t>(surface.size.x) *
                              static_cast<std::size_t>(surface.size.y));
    read_pixels_top_down(surface, GL_FLOAT, std::span(pixels));
    return pixels;
}

}  // namespace bulkkot
