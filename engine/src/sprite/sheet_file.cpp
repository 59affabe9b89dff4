#include "bulkkot/sprite/sheet_file.hpp"

#include <format>
#include <utility>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"
#include "image/codecs/codecs.hpp"
#include "sprite/formats/foreign_effect.hpp"
#include "sprite/formats/readers.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_text_bytes = std::size_t{64} << 20U;

/// Extensions vary between tools, so JSON and XML are detected from their first character.
void read_atlas(std::string_view bytes, SheetBuilder& builder) {
    const std::string text = decode_text(bytes);
    const std::string extension = get_extension(builder.get_file());
    const std::string_view start = trim(text);
    if (start.empty()) throw Error("the file is empty. Export it again.");
    reject_foreign_effect(text);
    if (start.starts_with('<') || (extension == ".xml" && !start.starts_with('{')))
        return read_sparrow(bytes, builder);
    if (start.starts_with('{') || extension == ".json") return read_json_sheet(text, builder);
    if (extension == ".atlas" || text.contains("xy:") || text.contains("bounds:"))
        return read_gdx_atlas(normalize_line_endings(text), builder);
    throw Error(
        "this is not a sprite sheet. Give a PNG, JPEG, GIF or TIFF, a directory of them, or a .json, .xml or "
        ".atlas file.");
}

Sheet slice_image_file(Image image, const fs::path& path, const SliceOptions& options) {
    Sheet sheet = with_error_context(
        path.string(), [&] { return slice_image(std::move(image), get_sheet_name(path), options); });
    sheet.files = {path};
    return sheet;
}

Sheet build_sheet(const fs::path& path, const auto& read) {
    return with_error_context(path.string(), [&] {
        SheetBuilder builder(path);
        read(builder);
        return builder.finish();
    });
}

}  // namespace

std::string read_sheet_text(const fs::path& path) {
    return decode_text(read_file(path, max_text_bytes));
}

Sheet load_sheet(const fs::path& path, const SliceOptions& options) {
    if (std::error_code error_code; is_directory(path, error_code))
        return build_sheet(path, read_image_directory);
    std::string bytes = read_file(path, has_image_extension(path) ? max_image_file_bytes : max_text_bytes);
    if (!has_image_extension(path) && !has_image_signature(bytes))
        return build_sheet(path, [&](SheetBuilder& builder) { read_atlas(bytes, builder); });

    if (!is_gif(bytes) && !is_animated_png(bytes)) {
        Image image = decode_image(std::exchange(bytes, {}), path.string());
        return slice_image_file(std::move(image), path, options);
    }
    std::vector<AnimationFrame> animation = with_error_context(path.string(), [&] {
        return is_gif(bytes) ? decode_gif(bytes, max_frames + 1) : decode_animated_png(bytes);
    });
    if (animation.size() == 1) return slice_image_file(std::move(animation.front().image), path, options);
    return build_sheet(path, [&](SheetBuilder& builder) {
        const std::string name = get_sheet_name(path);
        for (std::size_t index = 0; auto& [image, delay] : animation)
            builder.add_page_frame(std::format("{} {}", name, index++), std::move(image)).duration = delay;
    });
}

std::string get_sheet_name(const fs::path& path) {
    const fs::path normalized = absolute(path).lexically_normal();
    if (std::error_code error_code; is_directory(path, error_code))
        return (normalized.has_filename() ? normalized : normalized.parent_path()).filename().string();
    return (get_extension(normalized.stem()) == ".atlas" ? normalized.stem() : normalized).stem().string();
}

}  // namespace bulkkot
