#pragma once

#include <filesystem>
#include <string_view>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Maximum width and height of an image file, in pixels.
inline constexpr int max_image_side = 16'384;

/// Returns whether `path` has the extension of a PNG, JPEG, GIF or TIFF file.
bool has_image_extension(const std::filesystem::path& path);
/// Returns whether `bytes` start with the signature of one of those formats.
bool has_image_signature(std::string_view bytes);

/// Decodes a PNG, JPEG, TIFF or the first frame of a GIF; the format is detected from `bytes`. Throws Error,
/// prefixed with `name`, if the data is corrupt or the image is too large.
Image decode_image(std::string_view bytes, std::string_view name);
/// Reads and decodes an image file, as decode_image() does.
Image load_image(const std::filesystem::path& path);

/// Returns the size of the decoded image, reading only the header.
glm::ivec2 decode_image_size(std::string_view bytes, std::string_view name);
/// Returns the size of the image in a file, without decoding it.
glm::ivec2 load_image_size(const std::filesystem::path& path);

/// Writes `image` as a PNG file, replacing `path` atomically.
void save_png(const Image& image, const std::filesystem::path& path);

}  // namespace bulkkot
