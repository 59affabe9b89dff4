#pragma once

#include <filesystem>
#include <string>

#include "bulkkot/image/image.hpp"

// PNG files whose names are chosen by an export. Each embeds its own checksum, by which a later export
// distinguishes it from a file that the user created or edited.

namespace bulkkot {

/// Encodes `image` as a PNG with an embedded checksum.
std::string encode_exported_png(const Image& image);

/// Returns whether `file` exists, has no matching checksum, and differs from `image` in its pixels.
bool would_lose_edits(const std::filesystem::path& file, const Image& image);
/// Throws Error, naming `file`, if would_lose_edits() is true.
void require_replaceable(const std::filesystem::path& file, const Image& image);

}  // namespace bulkkot
