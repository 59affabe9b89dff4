#pragma once

#include <map>

#include "bulkkot/io/file_watcher.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/sprite/sheet_file.hpp"

namespace game {

/// The user's changes to a sheet. Frames and clips are identified by key, so that edits survive a reload.
struct SheetEdits {
    struct Playback {
        bulkkot::Direction direction;
        int passes;

        bool operator==(const Playback&) const = default;
    };

    /// Added to every frame's pivot, in pixels.
    glm::vec2 pivot_shift{};
    std::map<std::string, glm::ivec2> offsets{};
    std::map<std::string, bulkkot::Duration> durations{};
    std::map<std::string, Playback> playback{};

    bool operator==(const SheetEdits&) const = default;
};

/// A loaded sheet with edits applied. Its source files are never written.
class SheetDocument {
public:
    /// Throws Error if the sheet cannot be read.
    explicit SheetDocument(const std::filesystem::path& file);

    /// Returns the sheet with the edits applied.
    [[nodiscard]] const bulkkot::Sheet& get_sheet() const { return sheet_; }
    /// Returns the frames without the edits.
    [[nodiscard]] const std::vector<bulkkot::Frame>& get_source_frames() const { return source_frames_; }
    /// Returns a key made of the name, its occurrence index and the grid. Edits for another grid are kept but
    /// not applied.
    [[nodiscard]] const std::string& get_frame_key(std::size_t frame) const { return frame_keys_[frame]; }
    [[nodiscard]] const std::string& get_clip_key(std::size_t clip) const { return clip_keys_[clip]; }
    [[nodiscard]] const SheetEdits& get_edits() const { return edits_; }
    [[nodiscard]] const std::optional<bulkkot::Grid>& get_grid() const { return grid_; }
    /// Returns the number of times that the sheet has been loaded.
    [[nodiscard]] int get_revision() const { return revision_; }
    /// Returns the error of the last reload, or an empty string.
    [[nodiscard]] const std::string& get_error() const { return watcher_.get_error(); }
    [[nodiscard]] bool has_unexported_edits() const {
        return edits_ != exported_edits_ || grid_ != exported_grid_;
    }

    void set_edits(SheetEdits edits);
    /// Reloads the sheet, slicing a bare image with `grid`. On failure, throws Error and changes nothing.
    void set_grid(std::optional<bulkkot::Grid> grid);
    /// Reloads the sheet if any of its files has changed.
    void reload_if_changed();

    /// Output path of export_atlas().
    std::filesystem::path destination;
    /// Returns whether exporting would replace a file other than this document's last export.
    [[nodiscard]] bool would_overwrite() const;
    /// Returns whether exporting would replace a PNG that was edited or not written by an export.
    [[nodiscard]] bool would_lose_page_edits() const;
    void export_atlas(bulkkot::EditedPage edited_page = bulkkot::EditedPage::keep);

private:
    std::filesystem::path file_;
    std::optional<bulkkot::Grid> grid_;
    bulkkot::Sheet sheet_;
    std::vector<bulkkot::Frame> source_frames_;
    std::vector<bulkkot::Clip> source_clips_;
    std::vector<std::string> frame_keys_;
    std::vector<std::string> clip_keys_;
    SheetEdits edits_;
    SheetEdits exported_edits_;
    std::optional<bulkkot::Grid> exported_grid_;
    int revision_ = 0;
    bulkkot::FileWatcher watcher_;
    bulkkot::FileWatcher last_export_;
};

}  // namespace game
