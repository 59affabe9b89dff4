#include "image/exported_png.hpp"

#include <format>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "image/codecs/codecs.hpp"
#include "image/codecs/png_chunks.hpp"
#include "image/limits.hpp"

namespace bulkkot {
namespace {

/// Returns the chunks that follow `head` to the end of the file. Their size is constant.
std::string encode_trailer(std::string_view head) {
    const std::string text = std::format("Bulkkot checksum{}{:08x}", '\0', compute_crc32(head));
    return encode_png_chunk({"tEXt", text}) + encode_png_chunk({"IEND", ""});
}

bool has_matching_checksum(std::string_view bytes) {
    const std::size_t trailer_size = encode_trailer("").size();
    return bytes.size() > trailer_size &&
           bytes.ends_with(encode_trailer(bytes.substr(0, bytes.size() - trailer_size)));
}

}  // namespace

std::string encode_exported_png(const Image& image) {
    std::string bytes = encode_png(image);
    bytes.resize(bytes.size() - encode_png_chunk({"IEND", ""}).size());
    bytes += encode_trailer(bytes);
    return bytes;
}

bool would_lose_edits(const std::filesystem::path& file, const Image& image) {
    if (std::error_code error_code; !is_regular_file(file, error_code)) return false;
    try {
        const std::string bytes = read_file(file, max_image_file_bytes);
        return !has_matching_checksum(bytes) && decode_image(bytes, file.string()) != image;
    } catch (const Error&) {
        return true;
    }
}

void require_replaceable(const std::filesystem::path& file, const Image& image) {
    if (would_lose_edits(file, image))
        throw Error(std::format(
            "{}: the sheet's image would replace this file, which was edited or not written by an export. "
            "Choose another name, or remove it.",
            file.string()));
}

}  // namespace bulkkot
