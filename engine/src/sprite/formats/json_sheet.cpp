#include <algorithm>
#include <array>
#include <deque>
#include <format>
#include <functional>
#include <map>
#include <set>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "io/json.hpp"
#include "sprite/formats/aseprite_writer.hpp"
#include "sprite/formats/readers.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Total over all clips. Tags may overlap, so the total could otherwise be quadratic in the frame count.
constexpr std::size_t max_clip_frames = 10 * max_frames;

/// Parsed JSON with key order. Tags index frames in file order, and `ordered_json` is quadratic in key count.
struct Document {
    explicit Document(std::string_view text) try {
        std::array<std::string, max_json_depth + 1> path;
        std::size_t frames = 0;
        root = parse_json(text, [&](int depth, Json::parse_event_t event, const Json& key) {
            const auto level = static_cast<std::size_t>(depth);
            if (event == Json::parse_event_t::object_start && level > 1 && path[level - 1] == "frames")
                require_frame_count(++frames);
            if (event != Json::parse_event_t::key) return;
            path[level] = key.get<std::string>();
            if (level < path.size() - 1) path[level + 1].clear();
            if (level == 2 && (path[1] == "frames" || path[1] == "animations"))
                keys[path[1]].push_back(path[2]);
        });
    } catch (const Json::exception& error) {
        throw Error(std::format("this JSON is invalid or truncated ({}). Export it again.",
                                format_json_error(error)));
    }

    Json root;
    /// The keys of "frames" and "animations", in file order.
    std::map<std::string, std::vector<std::string>> keys;
};

/// An optional JSON value that converts between numbers and strings.
class Value {
public:
    explicit Value(const Json* json) : json_(json != nullptr && !json->is_null() ? json : nullptr) {}

    explicit operator bool() const { return json_ != nullptr; }
    Value operator[](const std::string& key) const {
        if (!is_object()) return Value(nullptr);
        const auto found = json_->find(key);
        return Value(found != json_->end() ? &*found : nullptr);
    }

    [[nodiscard]] bool is_object() const { return json_ != nullptr && json_->is_object(); }
    [[nodiscard]] bool is_true() const { return to_lower(get_text()) == "true" || get_number() == 1; }
    [[nodiscard]] std::string get_text() const {
        if (json_ == nullptr || json_->is_structured()) return {};
        return json_->is_string() ? json_->get<std::string>() : json_->dump();
    }
    [[nodiscard]] std::optional<double> get_number() const {
        return json_ != nullptr && json_->is_number() ? json_->get<double>() : parse_number(get_text());
    }
    [[nodiscard]] std::vector<Value> get_items() const {
        std::vector<Value> items;
        if (json_ == nullptr || !json_->is_array()) return items;
        for (const Json& item : *json_) items.emplace_back(&item);
        return items;
    }

private:
    const Json* json_;
};

glm::ivec2 parse_pixel_pair(const Value& parent, const std::string& key, const std::string& x,
                            const std::string& y) {
    return {round_to_pixels(parent[key][x].get_number(), key + "." + x),
            round_to_pixels(parent[key][y].get_number(), key + "." + y)};
}

glm::vec2 parse_point(const Value& point) {
    const glm::dvec2 coordinates(point["x"].get_number().value_or(0), point["y"].get_number().value_or(0));
    return glm::clamp(coordinates, double{-max_image_side}, double{max_image_side});
}

Frame parse_frame(const Value& entry, std::string name) {
    Frame frame{.name = std::move(name),
                .rotation = entry["rotated"].is_true() ? FrameRotation::clockwise : FrameRotation::none};
    const glm::ivec2 origin = parse_pixel_pair(entry, "frame", "x", "y");
    const glm::ivec2 size = parse_pixel_pair(entry, "frame", "w", "h");
    frame.area = {origin,
                  origin + (frame.rotation == FrameRotation::none ? size : glm::ivec2(size.y, size.x))};
    if (entry["sourceSize"]) frame.size = parse_pixel_pair(entry, "sourceSize", "w", "h");
    if (entry["spriteSourceSize"]) frame.offset = parse_pixel_pair(entry, "spriteSourceSize", "x", "y");
    if (entry["spriteSourceSize"]["w"]) {
        // Aseprite's inner padding.
        const glm::ivec2 extra = size - parse_pixel_pair(entry, "spriteSourceSize", "w", "h");
        if (extra.x > 0 && extra.x == extra.y && extra.x % 2 == 0)
            frame.area = frame.area.get_expanded(-extra.x / 2);
    }
    if (const Value pivot = entry["anchor"] ? entry["anchor"] : entry["pivot"])
        frame.pivot = parse_point(pivot);
    if (const Value duration = entry["duration"]) {
        const std::optional<double> milliseconds = parse_in_range<double>(duration.get_text(), 0, 600'000);
        if (!milliseconds)
            throw Error(std::format("duration cannot be '{}'. Give 0 to 600000 ms.",
                                    to_printable(duration.get_text())));
        if (*milliseconds > 0) frame.duration = from_seconds(std::max(*milliseconds, 1.0) / 1000);
    }
    return frame;
}

/// One JSON file of a sheet, which may have several.
class AtlasFile {
public:
    AtlasFile(fs::path file, std::string_view text, SheetBuilder& builder)
        : file_(std::move(file)),
          document_(text),
          builder_(&builder),
          first_frame_(builder.get_sheet().frames.size()) {}

    [[nodiscard]] Value get_root() const { return Value(&document_.root); }

    void read_frames() {
        const std::vector<Value> textures = get_root()["textures"].get_items();
        for (const Value& texture : textures) read_page(texture, texture["image"], textures.size() == 1);
        if (textures.empty()) read_page(get_root(), get_root()["meta"]["image"], true);
        read_slices();
    }

    void read_clips(const std::map<std::string, std::size_t>& frame_indices) {
        for (const Value& tag : get_root()["meta"]["frameTags"].get_items()) {
            const std::string name = tag["name"].get_text();
            add_clip(with_error_context(std::format("tag '{}'", to_printable(name)),
                                        [&] { return parse_tag(tag, name); }));
        }
        for (const std::string& name : document_.keys["animations"]) {
            Clip clip{name};
            for (const Value& frame : get_root()["animations"][name].get_items()) {
                const auto found = frame_indices.find(frame.get_text());
                if (found == frame_indices.end()) {
                    throw Error(std::format(
                        "animation '{}' refers to the frame '{}', which does not exist. Export it again.",
                        to_printable(name), to_printable(frame.get_text())));
                }
                clip.frames.push_back(found->second);
            }
            if (!clip.frames.empty()) add_clip(std::move(clip));
        }
    }

private:
    void read_page(const Value& parent, const Value& image, bool is_only_page) {
        std::vector<std::pair<std::string, Value>> entries;
        for (const Value& entry : parent["frames"].get_items())
            entries.emplace_back((entry["filename"] ? entry["filename"] : entry["name"]).get_text(), entry);
        std::set<std::string_view> seen;
        for (const std::string& name : document_.keys["frames"]) {
            if (!seen.insert(name).second)
                throw Error(
                    std::format("frame '{}' is given twice. Export it as an array.", to_printable(name)));
            entries.emplace_back(name, parent["frames"][name]);
        }
        if (entries.empty())
            throw Error("this JSON is not a sprite sheet: it has no \"frames\". Check the file name.");

        builder_->add_page(file_, image.get_text(), is_only_page);
        for (auto& [name, entry] : entries) {
            if (name.empty()) name = std::to_string(has_pivot_.size());
            with_frame_context(name, [&] { builder_->add_frame(parse_frame(entry, name)); });
            has_pivot_.push_back(entry["anchor"] || entry["pivot"]);
        }
    }

    /// Aseprite stores pivots in slices. Each key applies from its frame onward.
    void read_slices() {
        std::map<double, glm::vec2> pivots;
        for (const Value& slice : get_root()["meta"]["slices"].get_items()) {
            for (const Value& key : slice["keys"].get_items()) {
                if (key["pivot"])
                    pivots[key["frame"].get_number().value_or(0)] =
                        parse_point(key["bounds"]) + parse_point(key["pivot"]);
            }
            if (!pivots.empty()) break;
        }
        for (std::size_t i = 0; i < has_pivot_.size() && !pivots.empty(); ++i) {
            const auto after = pivots.upper_bound(static_cast<double>(i));
            Frame& frame = builder_->get_sheet().frames[first_frame_ + i];
            if (!has_pivot_[i])
                frame.pivot =
                    (after == pivots.begin() ? after : std::prev(after))->second / glm::vec2(frame.size);
        }
    }

    [[nodiscard]] Clip parse_tag(const Value& tag, const std::string& name) const {
        const auto last = static_cast<double>(has_pivot_.size() - 1);
        const std::optional<std::size_t> from = parse_in_range<std::size_t>(tag["from"].get_text(), 0, last);
        const std::optional<std::size_t> to = parse_in_range<std::size_t>(tag["to"].get_text(), 0, last);
        if (!from || !to || *to < *from) {
            throw Error(std::format("the frame range {} to {} is not within 0 to {}. Export all frames.",
                                    to_printable(tag["from"].get_text()), to_printable(tag["to"].get_text()),
                                    format_number(last)));
        }
        const std::string direction_name =
            tag["direction"] ? to_lower(tag["direction"].get_text()) : "forward";
        const auto* direction = std::ranges::find(aseprite_directions, direction_name);
        if (direction == aseprite_directions.end())
            throw Error(
                std::format("direction cannot be '{}'. Give forward, reverse, pingpong or pingpong_reverse.",
                            to_printable(direction_name)));
        const std::optional<int> passes =
            tag["repeat"] ? parse_in_range<int>(tag["repeat"].get_text(), 0, 65'535) : 0;
        if (!passes)
            throw Error(std::format("repeat cannot be '{}'. Give 0 to 65535.",
                                    to_printable(tag["repeat"].get_text())));

        Clip clip{name, {}, static_cast<Direction>(direction - aseprite_directions.begin()), *passes};
        for (std::size_t frame = *from; frame <= *to; ++frame) clip.frames.push_back(first_frame_ + frame);
        return clip;
    }

    void add_clip(Clip clip) {
        clip_frame_count_ += clip.frames.size();
        require_count(clip_frame_count_, max_clip_frames, "frames in all clips");
        builder_->get_sheet().clips.push_back(std::move(clip));
    }

    fs::path file_;
    Document document_;
    SheetBuilder* builder_;
    /// Index in the sheet of this file's first frame.
    std::size_t first_frame_;
    /// One entry per frame of this file.
    std::vector<bool> has_pivot_;
    std::size_t clip_frame_count_ = 0;
};

}  // namespace

void read_json_sheet(std::string_view text, SheetBuilder& builder) {
    std::deque<AtlasFile> atlas_files;
    atlas_files.emplace_back(builder.get_file(), text, builder).read_frames();
    const Value root = atlas_files.front().get_root();
    const std::vector<Value> related_packs = root["meta"]["related_multi_packs"].get_items();
    require_count(related_packs.size(), max_pages, "pages");
    std::vector<fs::path>& files = builder.get_sheet().files;
    for (const Value& related : related_packs) {
        const fs::path file = resolve_file_name(builder.get_file().parent_path(), related.get_text());
        if (std::ranges::any_of(files, std::bind_front(is_same_file, file))) continue;
        const std::string related_text = read_sheet_text(files.emplace_back(file));
        with_error_context(file.filename().string(),
                           [&] { atlas_files.emplace_back(file, related_text, builder).read_frames(); });
    }

    std::map<std::string, std::size_t> frame_indices;
    for (std::size_t i = 0; const Frame& frame : builder.get_sheet().frames)
        frame_indices.emplace(frame.name, i++);
    for (AtlasFile& atlas_file : atlas_files) atlas_file.read_clips(frame_indices);
    const std::vector<Value> textures = root["textures"].get_items();
    const Value scale = (textures.empty() ? root["meta"] : textures.front())["scale"];
    builder.get_sheet().scale = parse_in_range<float>(scale.get_text(), 0.001, 1000).value_or(1);
}

}  // namespace bulkkot
