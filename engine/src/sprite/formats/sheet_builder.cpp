#include "sprite/formats/sheet_builder.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/sprite/sheet_file.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

/// Replaces the frame number in a name pattern.
constexpr char number_placeholder = '\n';

fs::path find_page(const fs::path& atlas, std::string_view name, bool is_only_page) {
    const fs::path directory = atlas.parent_path();
    const fs::path referenced = resolve_file_name(directory, name);
    const std::string default_name = get_sheet_name(atlas) + ".png";
    std::vector<fs::path> candidates;
    if (!name.empty())
        candidates = {referenced, resolve_file_name(directory, referenced.filename().string())};
    if (is_only_page) candidates.push_back(resolve_file_name(directory, default_name));
    for (const fs::path& candidate : candidates) {
        if (std::error_code error_code; is_regular_file(candidate, error_code)) return candidate;
    }
    throw Error(std::format("the image {} is missing. Put it in the directory of this file.",
                            to_printable(name.empty() ? default_name : referenced.filename().string())));
}

std::string_view strip_extension(std::string_view name) {
    constexpr std::array<std::string_view, 7> editor_extensions{".ase", ".aseprite", ".psd", ".bmp",
                                                                ".tga", ".webp",     ".svg"};
    const std::string extension = get_extension(name);
    const bool is_known = has_image_extension(name) || std::ranges::contains(editor_extensions, extension);
    return name.substr(0, name.size() - (is_known ? extension.size() : 0));
}

/// Returns `name` with its last number replaced by the placeholder, then truncated at each earlier number.
std::vector<std::string> get_name_patterns(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t max_patterns = 4;
    const std::string text = to_printable(strip_extension(name));
    std::vector<std::string> patterns;
    for (std::size_t last = text.find_last_of(digits);
         last != std::string::npos && patterns.size() < max_patterns;) {
        const std::size_t first = text.find_last_not_of(digits, last) + 1;
        patterns.push_back(text.substr(0, first) + number_placeholder +
                           (patterns.empty() ? text.substr(last + 1) : ""));
        last = first == 0 ? std::string::npos : text.find_last_of(digits, first - 1);
    }
    return patterns.empty() ? std::vector{text} : patterns;
}

/// Returns "run" for the patterns of "run_01", "run/1" and "run (1)".
std::string get_clip_name(std::string_view pattern) {
    constexpr std::string_view separators = " _-./#()[]";
    const std::size_t placeholder = pattern.find(number_placeholder);
    if (placeholder == std::string_view::npos) return std::string(pattern);
    const std::string_view prefix = pattern.substr(0, placeholder);
    const std::string_view suffix = pattern.substr(placeholder + 1);
    const std::size_t suffix_start = suffix.find_first_not_of(separators);
    if (suffix_start != std::string_view::npos)
        return std::string(prefix) + std::string(suffix.substr(suffix_start));
    return std::string(prefix.substr(0, prefix.find_last_not_of(" _-./#([") + 1));
}

}  // namespace

int round_to_pixels(std::optional<double> number, std::string_view key) {
    if (!number) throw Error(std::format("{} is missing, or is not a number. Export the sheet again.", key));
    if (std::abs(*number) > max_image_side)
        throw Error(std::format("{} is {}, and the limit is {}. Export the sheet again.", key,
                                format_number(*number), max_image_side));
    return static_cast<int>(std::lround(*number));
}

std::string get_name_pattern(std::string_view name) {
    return get_name_patterns(name).front();
}

void SheetBuilder::add_page(const fs::path& atlas, std::string_view name, bool is_only_page,
                            bool is_premultiplied) {
    require_count(sheet_.pages.size() + 1, max_pages, "pages");
    add_page_file(find_page(atlas, name, is_only_page), is_premultiplied);
}

void SheetBuilder::add_page_file(const fs::path& path, bool is_premultiplied) {
    last_page_.max = load_image_size(sheet_.files.emplace_back(path));
    page_budget_.add(last_page_.size());
    pending_pages_.push_back({sheet_.pages.size(), path, last_page_.size(), is_premultiplied});
    sheet_.pages.emplace_back();
}

void SheetBuilder::load_pages() {
    for (const auto& [page, path, size, is_premultiplied] : std::exchange(pending_pages_, {})) {
        Image image = load_image(path);
        if (image.size() != size)
            throw Error(std::format("{} changed while it was read. Open it again.", path.string()));
        sheet_.pages[page] = is_premultiplied ? unpremultiply_alpha(std::move(image)) : std::move(image);
    }
}

Frame& SheetBuilder::add_frame(Frame frame) {
    const PixelRect page = last_page_;
    const glm::ivec2 stored = frame.area.size();
    if (stored.x < 0 || stored.y < 0 || (!frame.area.empty() && page.get_union(frame.area) != page)) {
        throw Error(std::format(
            "the {}x{} rectangle at ({}, {}) is not within {}, which is {}x{}. Export the sheet again.",
            stored.x, stored.y, frame.area.min.x, frame.area.min.y, sheet_.files.back().filename().string(),
            page.size().x, page.size().y));
    }
    frame.page = sheet_.pages.size() - 1;
    if (frame.size.x <= 0 || frame.size.y <= 0) frame.size = glm::max(frame.get_trimmed_rect().size(), 1);
    // Some exporters let the trimmed rectangle extend beyond the frame, and other engines draw all of it.
    frame.grow_to(frame.get_trimmed_rect());
    if (!is_within_image_limits(frame.size))
        throw Error(std::format("the size {}x{} exceeds the image size limit. Scale it down.", frame.size.x,
                                frame.size.y));
    frame_budget_.add(stored);
    return sheet_.frames.emplace_back(std::move(frame));
}

Frame& SheetBuilder::add_page_frame(std::string name, Image image) {
    last_page_ = sheet_.pages.emplace_back(std::move(image)).get_bounds();
    return add_frame({.name = std::move(name), .area = last_page_});
}

Frame& SheetBuilder::add_page_frame(std::string name, const fs::path& image_file) {
    add_page_file(image_file, false);
    return add_frame({.name = std::move(name), .area = last_page_});
}

void SheetBuilder::group_by_name() {
    if (!sheet_.clips.empty()) return;
    std::vector<std::pair<std::string, std::size_t>> order;
    order.reserve(sheet_.frames.size());
    for (const Frame& frame : sheet_.frames)
        order.emplace_back(make_natural_sort_key(frame.name), order.size());
    std::ranges::sort(order);
    // The frame counter is the last number whose pattern is shared, so the 2 of "run_0@2x" is skipped.
    std::map<std::string, std::size_t> pattern_counts;
    for (const Frame& frame : sheet_.frames) {
        for (const std::string& pattern : get_name_patterns(frame.name)) ++pattern_counts[pattern];
    }
    std::map<std::string, std::size_t> clip_indices;
    for (const auto& [key, frame] : order) {
        const std::vector<std::string> patterns = get_name_patterns(sheet_.frames[frame].name);
        const auto shared = std::ranges::find_if(
            patterns, [&](const std::string& candidate) { return pattern_counts[candidate] > 1; });
        const std::string& pattern = shared != patterns.end() ? *shared : patterns.front();
        const auto [entry, is_new] = clip_indices.emplace(pattern, sheet_.clips.size());
        if (is_new) {
            const std::string name = get_clip_name(pattern);
            sheet_.clips.push_back({name.empty() ? get_sheet_name(get_file()) : name});
        }
        sheet_.clips[entry->second].frames.push_back(frame);
    }
}

Sheet SheetBuilder::finish() {
    if (sheet_.frames.empty()) throw Error("the sheet has no frames. Export it again.");
    load_pages();
    group_by_name();
    return std::move(sheet_);
}

}  // namespace bulkkot
