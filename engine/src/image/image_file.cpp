#include "bulkkot/image/image_file.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>

#include "bulkkot/io/files.hpp"
#include "image/codecs/codecs.hpp"
#include "image/limits.hpp"

namespace bulkkot {
namespace {

struct Codec {
    glm::ivec2 (*read_size)(std::string_view);
    Image (*decode)(std::string_view);
};

std::optional<Codec> find_codec(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\x89PNG")) return Codec{read_png_size, decode_png};
    if (bytes.starts_with("\xFF\xD8\xFF")) return Codec{read_jpeg_size, decode_jpeg};
    if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv))
        return Codec{read_tiff_size, decode_tiff};
    if (is_gif(bytes))
        return Codec{read_gif_size,
                     [](std::string_view gif) { return std::move(decode_gif(gif, 1).front().image); }};
    return {};
}

Codec require_codec(std::string_view bytes) {
    if (const std::optional<Codec> codec = find_codec(bytes)) return *codec;
    throw Error("this is not a PNG, JPEG, GIF or TIFF. Export it again as a PNG.");
}

}  // namespace

glm::ivec2 validate_image_size(glm::uvec2 size) {
    if (size.x == 0 || size.y == 0) throw Error("the image has no pixels. Export it again.");
    if (!is_within_image_limits(glm::min(size, glm::uvec2(max_image_side + 1)))) {
        throw Error(std::format(
            "the image is {0}x{1}, and the limit is {2} per side and the area of {3}x{3}. Scale it down.",
            size.x, size.y, max_image_side, max_image_square));
    }
    return size;
}

void throw_corrupt_image(std::string_view format_name, std::string_view diagnostic) {
    throw Error(
        std::format("this {} is damaged ({}). Export it again.", format_name, to_printable(diagnostic)));
}

bool has_image_extension(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 6> extensions{".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff"};
    return std::ranges::contains(extensions, get_extension(path));
}

bool has_image_signature(std::string_view bytes) {
    return find_codec(bytes).has_value();
}

glm::ivec2 decode_image_size(std::string_view bytes, std::string_view name) {
    return with_error_context(name, [&] { return require_codec(bytes).read_size(bytes); });
}

glm::ivec2 load_image_size(const std::filesystem::path& path) {
    return decode_image_size(read_file(path, max_image_file_bytes), path.string());
}

Image decode_image(std::string_view bytes, std::string_view name) {
    return with_error_context(name, [&] { return require_codec(bytes).decode(bytes); });
}

Image load_image(const std::filesystem::path& path) {
    return decode_image(read_file(path, max_image_file_bytes), path.string());
}

void save_png(const Image& image, const std::filesystem::path& path) {
    write_file(path, with_error_context(path.string(), [&] { return encode_png(image); }));
}

}  // namespace bulkkot
