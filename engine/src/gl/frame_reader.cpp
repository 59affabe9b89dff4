#include "gl/frame_reader.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "gl/storage.hpp"

namespace bulkkot {

std::optional<Image> FrameReader::read_frame(const Surface& surface) {
    std::swap(buffers_[0], buffers_[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffers_[0].name());
    GLint buffer_size = 0;
    glGetBufferParameteriv(GL_PIXEL_PACK_BUFFER, GL_BUFFER_SIZE, &buffer_size);
    if (buffer_size == 0)
        glBufferData(GL_PIXEL_PACK_BUFFER, GLsizeiptr{sizeof(Pixel)} * size_.x * size_.y, nullptr,
                     GL_STREAM_READ);
    // BGRA is the native channel order of surfaces, so the driver copies without conversion.
    glReadPixels(0, 0, size_.x, size_.y, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl::require_no_error("drawing");
    return std::exchange(is_reading_, true) ? std::optional(map_image(buffers_[1])) : std::nullopt;
}

std::optional<Image> FrameReader::take_last_frame() {
    return std::exchange(is_reading_, false) ? std::optional(map_image(buffers_[0])) : std::nullopt;
}

Image FrameReader::map_image(const gl::Buffer& buffer) const {
    Image image(size_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name());
    const auto* source = static_cast<const Pixel*>(glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY));
    // OpenGL's rows start at the bottom.
    for (int y = size_.y - 1; y >= 0 && source != nullptr; --y, source += size_.x)
        std::transform(source, source + size_.x, &image[{0, y}],
                       [](Pixel pixel) { return Pixel(pixel.b, pixel.g, pixel.r, 255); });
    const bool is_intact = source != nullptr && glUnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (!is_intact)
        throw Error(
            std::format("OpenGL failed to map the readback buffer of a {}x{} frame. Use a smaller size.",
                        size_.x, size_.y));
    return image;
}

}  // namespace bulkkot
