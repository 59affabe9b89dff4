#include "sprite/formats/aseprite_writer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>
#include <ranges>

#include "bulkkot/io/files.hpp"
#include "sprite/formats/readers.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

OrderedJson make_json(glm::ivec2 size) {
    return {{"w", size.x}, {"h", size.y}};
}

OrderedJson make_json(const PixelRect& area) {
    return {{"x", area.min.x}, {"y", area.min.y}, {"w", area.size().x}, {"h", area.size().y}};
}

/// A frame order in which each clip is a contiguous range. A frame shared by clips may be repeated.
struct FrameOrder {
    explicit FrameOrder(const Sheet& sheet) {
        const auto is_range = [](const Clip& clip) {
            const auto is_gap = [](std::size_t previous, std::size_t next) { return next != previous + 1; };
            return std::ranges::adjacent_find(clip.frames, is_gap) == clip.frames.end();
        };
        const bool keeps_order = std::ranges::all_of(sheet.clips, is_range);
        std::vector<bool> listed(sheet.frames.size());
        for (const Clip& clip : sheet.clips) {
            clip_starts.push_back(keeps_order ? clip.frames.at(0) : frames.size());
            if (keeps_order) continue;
            for (const std::size_t frame : clip.frames) listed.at(frames.emplace_back(frame)) = true;
        }
        for (std::size_t frame = 0; frame < listed.size(); ++frame) {
            if (!listed[frame]) frames.push_back(frame);
        }
    }

    std::vector<std::size_t> frames;
    /// Index in `frames` of each clip's first frame.
    std::vector<std::size_t> clip_starts;
};

OrderedJson describe_frames(const Sheet& sheet, const FrameOrder& order) {
    OrderedJson entries = OrderedJson::array();
    Duration time{};
    // Durations are whole milliseconds. Rounding each frame's end time keeps the total exact.
    const auto get_milliseconds = [&time] { return std::llround(1000 * to_seconds(time)); };
    for (const std::size_t index : order.frames) {
        const Frame& frame = sheet.frames[index];
        const long long start = get_milliseconds();
        time += frame.duration;
        entries.push_back({{"filename", frame.name},
                           {"frame", make_json(frame.area)},
                           {"rotated", false},
                           {"trimmed", frame.area.size() != frame.size},
                           {"spriteSourceSize", make_json(frame.get_trimmed_rect())},
                           {"sourceSize", make_json(frame.size)},
                           {"pivot", {{"x", frame.pivot.x}, {"y", frame.pivot.y}}},
                           {"duration", std::max(get_milliseconds() - start, 1LL)}});
    }
    return entries;
}

OrderedJson describe_tags(const Sheet& sheet, const FrameOrder& order) {
    OrderedJson tags = OrderedJson::array();
    for (const Clip& clip : sheet.clips) {
        const std::size_t from = order.clip_starts[tags.size()];
        tags.push_back({{"name", clip.name},
                        {"from", from},
                        {"to", from + clip.frames.size() - 1},
                        {"direction", aseprite_directions.at(static_cast<std::size_t>(clip.direction))}});
        if (clip.passes > 0) tags.back()["repeat"] = std::to_string(clip.passes);
    }
    return tags;
}

/// Repeats the pivots in whole pixels as a slice, which is where Aseprite stores them.
OrderedJson describe_slice(const Sheet& sheet, const FrameOrder& order) {
    OrderedJson keys = OrderedJson::array();
    const Frame* key_frame = nullptr;
    for (std::size_t i = 0; i < order.frames.size(); ++i) {
        const Frame& frame = sheet.frames[order.frames[i]];
        if (key_frame != nullptr && key_frame->pivot == frame.pivot && key_frame->size == frame.size)
            continue;
        key_frame = &frame;
        const glm::ivec2 pivot(glm::round(frame.get_pivot_pixel()));
        keys.push_back({{"frame", i},
                        {"bounds", make_json(PixelRect{{0, 0}, frame.size})},
                        {"pivot", {{"x", pivot.x}, {"y", pivot.y}}}});
    }
    return {{"name", "origin"}, {"keys", std::move(keys)}};
}

OrderedJson describe_page(const Image& page, const fs::path& file) {
    return {{"image", file.filename().string()}, {"format", "RGBA8888"}, {"size", make_json(page.size())}};
}

std::string dump_json(const OrderedJson& json) {
    return json.dump(1, ' ', false, OrderedJson::error_handler_t::replace);
}

OrderedJson describe_sheet(const Sheet& sheet, const std::vector<fs::path>& page_files) {
    const FrameOrder order(sheet);
    const std::string scale = std::format("{:.4g}", sheet.scale);
    OrderedJson frames = describe_frames(sheet, order);
    OrderedJson meta{{"app", "Bulkkot"}, {"version", "1"}};
    if (sheet.pages.size() == 1) meta.update(describe_page(sheet.pages[0], page_files.at(0)));
    meta["scale"] = scale;
    meta["frameTags"] = describe_tags(sheet, order);
    meta["slices"] = OrderedJson::array({describe_slice(sheet, order)});
    OrderedJson root{{sheet.pages.size() == 1 ? "frames" : "textures", nullptr}, {"meta", std::move(meta)}};
    if (sheet.pages.size() == 1) {
        root["frames"] = std::move(frames);
        return root;
    }
    OrderedJson& textures = root["textures"];
    for (const auto& [page, file] : std::views::zip(sheet.pages, page_files)) {
        textures.push_back(describe_page(page, file));
        textures.back()["scale"] = scale;
    }
    for (std::size_t i = 0; i < frames.size(); ++i)
        textures[sheet.frames[order.frames[i]].page]["frames"].push_back(std::move(frames[i]));
    return root;
}

}  // namespace

std::string serialize_aseprite(const Sheet& sheet, const std::vector<fs::path>& page_files) {
    return dump_json(describe_sheet(sheet, page_files)) + '\n';
}

bool is_exported_page(const fs::path& image_file) {
    const auto is_listed_in = [&](const fs::path& json_file) {
        if (std::error_code error_code; !is_regular_file(json_file, error_code)) return false;
        const std::string text = read_sheet_text(json_file);
        return text.contains(R"("app": "Bulkkot")") &&
               text.contains(R"("image": )" + dump_json(image_file.filename().string()));
    };
    fs::path stem = fs::path(image_file).replace_extension();
    return is_listed_in(fs::path(stem) += ".json") ||
           (get_extension(stem).starts_with(".page") && is_listed_in(stem.replace_extension(".json")));
}

}  // namespace bulkkot
