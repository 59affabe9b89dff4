#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bulkkot/core/time.hpp"
#include "bulkkot/image/image.hpp"

// Each codec wraps one library and throws Error, without a file name, for corrupt or oversized data.

namespace bulkkot {

/// Returns the `size` read from a header. Throws Error if it is empty or exceeds the limits.
glm::ivec2 validate_image_size(glm::uvec2 size);
[[noreturn]] void throw_corrupt_image(std::string_view format_name, std::string_view diagnostic);

// These read only the header.
glm::ivec2 read_png_size(std::string_view bytes);
glm::ivec2 read_jpeg_size(std::string_view bytes);
glm::ivec2 read_tiff_size(std::string_view bytes);
glm::ivec2 read_gif_size(std::string_view bytes);

Image decode_png(std::string_view bytes);
std::string encode_png(const Image& image);
Image decode_jpeg(std::string_view bytes);
Image decode_tiff(std::string_view bytes);

struct AnimationFrame {
    /// The composited frame, including what earlier frames left on the canvas.
    Image image;
    Duration delay;
};

bool is_gif(std::string_view bytes);
/// Returns the first 1 to `max_frame_count` frames.
std::vector<AnimationFrame> decode_gif(std::string_view bytes, std::size_t max_frame_count);

/// Returns whether `bytes` are a PNG with more than one frame.
bool is_animated_png(std::string_view bytes);
std::vector<AnimationFrame> decode_animated_png(std::string_view bytes);

}  // namespace bulkkot
