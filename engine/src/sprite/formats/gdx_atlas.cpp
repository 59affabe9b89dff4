#include <algorithm>
#include <format>
#include <map>

#include "sprite/formats/readers.hpp"

namespace bulkkot {
namespace {

/// A page or region name and the "key: value" lines that follow it.
struct Entry {
    std::string_view name;
    bool after_blank = false;
    std::map<std::string, std::string_view> fields{};

    [[nodiscard]] bool has_field(const std::string& key) const { return fields.contains(key); }
    [[nodiscard]] std::string get_keyword(const std::string& key) const {
        return has_field(key) ? to_lower(fields.at(key)) : "";
    }
    [[nodiscard]] bool is_page() const { return after_blank && !has_field("xy") && !has_field("bounds"); }

    /// Returns the two numbers of field `key` that start at index `first`.
    [[nodiscard]] glm::ivec2 get_pair(const std::string& key, std::size_t first = 0) const {
        std::vector<std::string_view> parts = split(has_field(key) ? fields.at(key) : "", ',');
        parts.resize(first + 2);
        return {round_to_pixels(parse_number(parts[first]), key),
                round_to_pixels(parse_number(parts[first + 1]), key)};
    }
};

std::vector<Entry> parse_entries(std::string_view text) {
    std::vector<Entry> entries;
    bool after_blank = true;
    for (const std::string_view raw_line : split(text, '\n')) {
        const std::string_view line = trim(raw_line);
        const std::size_t colon = line.find(':');
        // A colon after a single letter is part of a Windows drive name.
        if (colon != std::string_view::npos && colon > 1) {
            if (entries.empty()) continue;
            entries.back().fields[to_lower(trim(line.substr(0, colon)))] = trim(line.substr(colon + 1));
        } else if (!line.empty()) {
            require_frame_count(entries.size() - std::min(entries.size(), max_pages));
            entries.push_back({line, after_blank});
        }
        after_blank = line.empty();
    }
    return entries;
}

FrameRotation parse_rotation(const Entry& region) {
    const std::string value = region.get_keyword("rotate");
    const std::optional<double> degrees = parse_number(value);
    if (value.empty() || value == "false" || degrees == 0) return FrameRotation::none;
    if (value == "true" || degrees == 90) return FrameRotation::counterclockwise;
    if (degrees == 180) return FrameRotation::half;
    if (degrees == 270) return FrameRotation::clockwise;
    throw Error(std::format("rotate cannot be '{}'. Give true, false, 90, 180 or 270.", to_printable(value)));
}

std::string get_frame_name(const Entry& region) {
    const std::optional<int> index = parse_in_range<int>(region.get_keyword("index"), 0, 1e9);
    return index ? std::format("{}_{}", region.name, *index) : std::string(region.name);
}

Frame parse_region(const Entry& region) {
    const bool has_bounds = region.has_field("bounds");
    const glm::ivec2 origin = region.get_pair(has_bounds ? "bounds" : "xy");
    const glm::ivec2 size = has_bounds ? region.get_pair("bounds", 2) : region.get_pair("size");
    Frame frame{.name = get_frame_name(region), .rotation = parse_rotation(region), .size = size};
    const bool is_transposed =
        frame.rotation == FrameRotation::clockwise || frame.rotation == FrameRotation::counterclockwise;
    frame.area = {origin, origin + (is_transposed ? glm::ivec2(size.y, size.x) : size)};

    if (region.has_field("offset")) frame.offset = region.get_pair("offset");
    if (region.has_field("orig") && region.get_pair("orig") != glm::ivec2(0))
        frame.size = region.get_pair("orig");
    if (region.has_field("offsets")) {
        frame.offset = region.get_pair("offsets");
        frame.size = region.get_pair("offsets", 2);
    }
    // The file measures the offset from the bottom edge.
    frame.offset.y = frame.size.y - frame.offset.y - size.y;
    return frame;
}

}  // namespace

void read_gdx_atlas(std::string_view text, SheetBuilder& builder) {
    const std::vector<Entry> entries = parse_entries(text);
    if (entries.empty() || !entries.front().is_page())
        throw Error("this atlas does not start with a page file name. Export it again.");
    const bool has_one_page = std::ranges::count_if(entries, &Entry::is_page) == 1;
    for (const Entry& entry : entries) {
        if (entry.is_page()) {
            builder.add_page(builder.get_file(), entry.name, has_one_page,
                             entry.get_keyword("pma") == "true");
        } else {
            with_frame_context(get_frame_name(entry), [&] { builder.add_frame(parse_region(entry)); });
        }
    }
    if (entries.back().is_page())
        throw Error(std::format("the page {} has no regions, so the file is truncated. Export it again.",
                                to_printable(entries.back().name)));
}

}  // namespace bulkkot
