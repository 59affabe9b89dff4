#include <algorithm>
#include <format>
#include <ranges>

#include "bulkkot/image/image_file.hpp"
#include "sprite/formats/aseprite_writer.hpp"
#include "sprite/formats/readers.hpp"
#include "sprite/slicing/registration.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr int max_directory_depth = 3;

/// Lists images recursively, except hidden files and exported pages. Appends subdirectories to `watched`.
std::vector<fs::path> list_images(const fs::path& directory, std::vector<fs::path>& watched) try {
    std::vector<fs::path> images;
    for (fs::recursive_directory_iterator entry(directory); entry != end(entry); ++entry) {
        const bool is_hidden = entry->path().filename().string().starts_with('.');
        if (is_hidden || entry.depth() == max_directory_depth) {
            entry.disable_recursion_pending();
        } else if (entry->is_directory()) {
            watched.push_back(*entry);
        }
        if (!is_hidden && entry->is_regular_file() && has_image_extension(*entry) &&
            !is_exported_page(*entry))
            images.push_back(*entry);
        require_frame_count(images.size() + watched.size());
    }
    return images;
} catch (const fs::filesystem_error& error) {
    throw Error(std::format("cannot list the directory: {}. Check the path.", error.code().message()));
}

/// Individually trimmed images would jitter about their centers, so their pivots are set by registration.
void align_pivots(Sheet& sheet, const Clip& clip) {
    const auto get_frame_size = [&](std::size_t frame) { return sheet.frames[frame].size; };
    if (std::ranges::adjacent_find(clip.frames, std::not_equal_to(), get_frame_size) == clip.frames.end())
        return;
    const std::vector<glm::ivec2> anchors = register_poses(clip.frames.size(), [&](std::size_t i) {
        return extract_frame_image(sheet, sheet.frames[clip.frames[i]]);
    });
    for (const auto [frame, anchor] : std::views::zip(clip.frames, anchors))
        sheet.frames[frame].pivot = glm::vec2(anchor) / glm::vec2(get_frame_size(frame));
}

}  // namespace

void read_image_directory(SheetBuilder& builder) {
    const fs::path directory = builder.get_file();
    std::vector<std::pair<std::string, fs::path>> images;
    for (const fs::path& image : list_images(directory, builder.get_sheet().files))
        images.emplace_back(make_natural_sort_key(image.string()), image);
    if (images.empty()) throw Error("this directory has no PNG, JPEG, GIF or TIFF images. Check the path.");
    std::ranges::sort(images);
    for (const auto& [key, path] : images)
        builder.add_page_frame(path.lexically_relative(directory).replace_extension().generic_string(), path);
    builder.load_pages();
    builder.group_by_name();
    for (const Clip& clip : builder.get_sheet().clips) align_pivots(builder.get_sheet(), clip);
}

}  // namespace bulkkot
