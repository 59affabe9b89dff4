#include "game/sheet_viewer/sheet_document.hpp"

#include <format>

#include "bulkkot/sprite/sheet_file.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> make_keys(const auto& items, std::optional<bulkkot::Grid> grid) {
    const bulkkot::Grid cells = grid.value_or(bulkkot::Grid{0, 0});
    std::map<std::string, int> seen;
    std::vector<std::string> keys;
    keys.reserve(items.size());
    for (const auto& item : items)
        keys.push_back(std::format("{}x{} {} {}", cells.columns, cells.rows, seen[item.name]++, item.name));
    return keys;
}

}  // namespace

SheetDocument::SheetDocument(const fs::path& file) : file_(file) {
    set_grid({});
    const fs::path normalized = absolute(file).lexically_normal();
    destination = (normalized.has_filename() ? normalized : normalized.parent_path()).parent_path() /
                  (bulkkot::get_sheet_name(file) + "-atlas.json");
}

void SheetDocument::set_grid(std::optional<bulkkot::Grid> grid) {
    sheet_ = load_sheet(file_, bulkkot::SliceOptions{grid});
    grid_ = grid;
    source_frames_ = sheet_.frames;
    source_clips_ = sheet_.clips;
    frame_keys_ = make_keys(sheet_.frames, grid);
    clip_keys_ = make_keys(sheet_.clips, grid);
    watcher_.set_files(sheet_.files);
    ++revision_;
    set_edits(edits_);
}

void SheetDocument::set_edits(SheetEdits edits) {
    edits_ = std::move(edits);
    std::erase_if(edits_.offsets, [](const auto& entry) { return entry.second == glm::ivec2(0); });
    sheet_.frames = source_frames_;
    sheet_.clips = source_clips_;

    // All frames grow by the largest overflow of any frame, so that they keep a common size.
    glm::ivec2 min_overflow{};
    glm::ivec2 max_overflow{};
    for (std::size_t i = 0; bulkkot::Frame & frame : sheet_.frames) {
        const std::string& key = frame_keys_[i++];
        frame.pivot += edits_.pivot_shift / glm::vec2(frame.size);
        if (edits_.durations.contains(key)) frame.duration = edits_.durations[key];
        if (edits_.offsets.contains(key)) frame.offset += edits_.offsets[key];
        min_overflow = glm::min(min_overflow, frame.offset);
        max_overflow = glm::max(max_overflow, frame.get_trimmed_rect().max - frame.size);
    }
    for (bulkkot::Frame& frame : sheet_.frames) frame.grow_to({min_overflow, frame.size + max_overflow});
    for (std::size_t i = 0; bulkkot::Clip & clip : sheet_.clips) {
        const auto found = edits_.playback.find(clip_keys_[i++]);
        if (found == edits_.playback.end()) continue;
        clip.direction = found->second.direction;
        clip.passes = found->second.passes;
    }
}

void SheetDocument::reload_if_changed() {
    watcher_.reload_changed([&](const auto&) { set_grid(grid_); });
}

bool SheetDocument::would_overwrite() const {
    std::error_code error_code;
    const auto differs = [&](const fs::path& file) {
        return exists(file, error_code) && last_export_.has_changed(file);
    };
    return exists(destination, error_code) &&
           (differs(destination) || differs(bulkkot::get_page_file(destination)));
}

bool SheetDocument::would_lose_page_edits() const {
    return bulkkot::is_page_edited(bulkkot::get_page_file(destination));
}

void SheetDocument::export_atlas(bulkkot::EditedPage edited_page) {
    export_sheet(sheet_, destination, edited_page);
    last_export_.update_stamp(destination);
    last_export_.update_stamp(bulkkot::get_page_file(destination));
    exported_edits_ = edits_;
    exported_grid_ = grid_;
}

}  // namespace game
