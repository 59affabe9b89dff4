#include "image/codecs/png_chunks.hpp"

#include <zlib.h>

namespace bulkkot {
namespace {

std::string encode_big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

}  // namespace

std::vector<PngChunk> split_png_chunks(std::string_view bytes) {
    // The length, the type and the CRC.
    constexpr std::size_t overhead = 12;
    std::vector<PngChunk> chunks;
    if (!bytes.starts_with(png_signature)) return chunks;
    bytes.remove_prefix(png_signature.size());
    while (bytes.size() >= overhead && (chunks.empty() || chunks.back().type != "IEND")) {
        const std::size_t length = read_big_endian(bytes.substr(0, 4));
        if (length > bytes.size() - overhead) break;
        chunks.push_back({bytes.substr(4, 4), bytes.substr(8, length)});
        bytes.remove_prefix(length + overhead);
    }
    return chunks;
}

std::string encode_png_chunk(const PngChunk& chunk) {
    const std::string body = std::string(chunk.type).append(chunk.data);
    return encode_big_endian(chunk.data.size()) + body + encode_big_endian(compute_crc32(body));
}

std::uint32_t compute_crc32(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t read_big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

}  // namespace bulkkot
