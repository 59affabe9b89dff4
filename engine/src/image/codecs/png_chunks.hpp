#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The chunk structure of a PNG file, for what libpng does not read or write.

namespace bulkkot {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

struct PngChunk {
    std::string_view type;
    std::string_view data;
};

/// Returns the chunks up to IEND, or up to one that is truncated. CRCs are not checked.
std::vector<PngChunk> split_png_chunks(std::string_view bytes);
/// Returns the chunk with its length and CRC.
std::string encode_png_chunk(const PngChunk& chunk);

std::uint32_t compute_crc32(std::string_view bytes);
/// `bytes` has a length of at most 4.
std::uint32_t read_big_endian(std::string_view bytes);

}  // namespace bulkkot
