#pragma once

#include <array>
#include <optional>

#include "gl/surface.hpp"

namespace bulkkot {

/// Reads frames of one size back from the GPU with one frame of latency, so that readback overlaps drawing.
class FrameReader {
public:
    explicit FrameReader(glm::ivec2 size) : size_(size) {}

    /// Starts the readback of `surface`, and returns the previous frame, if any, as an opaque image.
    std::optional<Image> read_frame(const Surface& surface);
    /// Returns the frame whose readback is pending, if any.
    std::optional<Image> take_last_frame();

private:
    [[nodiscard]] Image map_image(const gl::Buffer& buffer) const;

    glm::ivec2 size_;
    /// The first holds the pending frame.
    std::array<gl::Buffer, 2> buffers_;
    bool is_reading_ = false;
};

}  // namespace bulkkot
