#include "particles/formats/embedded_image.hpp"

extern "C" {
#include <b64/cdecode.h>
}
#define ZLIB_CONST
#include <zlib.h>

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

constexpr std::string_view embedded_name = "the embedded texture";
/// The largest texture as an uncompressed TIFF, plus its tags.
constexpr std::size_t max_inflated_bytes = std::size_t{65} << 20U;

std::string decode_base64(std::string_view text) {
    std::string bytes(text.size() + 1, '\0');
    base64_decodestate state{};
    base64_init_decodestate(&state);
    bytes.resize(static_cast<std::size_t>(
        base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
    return bytes;
}

std::string inflate_bytes(std::string_view bytes) {
    // Accepts both gzip and zlib headers.
    constexpr int window_bits = 32 + MAX_WBITS;
    constexpr std::size_t chunk_bytes = 65'536;
    z_stream stream{};
    int status = inflateInit2(&stream, window_bits);
    const UniqueHandle<z_stream, inflateEnd> stream_guard(&stream);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    // Untouched pages use no memory, and reallocation would copy the data.
    std::string inflated;
    inflated.reserve(max_inflated_bytes + chunk_bytes);
    while (status == Z_OK) {
        if (stream.total_out > max_inflated_bytes)
            throw Error(std::format("{} inflates to over {} MiB, which is the limit. Use a smaller texture.",
                                    embedded_name, max_inflated_bytes >> 20U));
        inflated.resize(stream.total_out + chunk_bytes);
        stream.next_out = reinterpret_cast<Bytef*>(inflated.data()) + stream.total_out;
        stream.avail_out = chunk_bytes;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    if (status != Z_STREAM_END) {
        throw Error(std::format("{} is damaged ({}). Export the effect again.", embedded_name,
                                stream.msg != nullptr ? stream.msg : "unexpected end of data"));
    }
    inflated.resize(stream.total_out);
    return inflated;
}

}  // namespace

EffectImage decode_embedded_image(std::string_view base64) {
    const std::string bytes = decode_base64(base64);
    // The low bits of a zlib stream's first byte are 8 (deflate), unlike those of any supported image format.
    const bool is_compressed =
        bytes.starts_with("\x1F\x8B") || (!bytes.empty() && (bytes[0] & 0x0F) == Z_DEFLATED);
    return decode_effect_image(is_compressed ? inflate_bytes(bytes) : bytes, embedded_name);
}

}  // namespace bulkkot
