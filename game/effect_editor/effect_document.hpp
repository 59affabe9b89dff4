#pragma once

#include <deque>

#include "bulkkot/io/file_watcher.hpp"
#include "bulkkot/particles/effect.hpp"

namespace game {

/// An effect being edited, with its undo history and file state. The effect is always valid.
class EffectDocument {
public:
    /// Throws Error if the file cannot be read.
    explicit EffectDocument(const std::filesystem::path& get_file);
    /// Creates a document that has no file yet.
    EffectDocument(bulkkot::Effect get_effect, std::filesystem::path suggested_file);

    [[nodiscard]] const bulkkot::Effect& get_effect() const { return history_[current_index_].effect; }
    /// Increases whenever the effect changes.
    [[nodiscard]] int get_revision() const { return revision_; }
    [[nodiscard]] bool is_modified() const { return history_[current_index_].id != saved_id_; }
    /// Returns the path that was last loaded or saved, which may be empty.
    [[nodiscard]] const std::filesystem::path& get_file() const { return file_; }
    /// Returns the error from the last reload of the file or its images; empty on success.
    [[nodiscard]] const std::string& get_error() const { return watcher_.get_error(); }
    /// Returns whether the file changed on disk while there were unsaved edits.
    [[nodiscard]] bool has_conflict() const { return conflicting_effect_.has_value(); }

    /// The path that `save` writes.
    std::filesystem::path destination;

    /// Throws Error, changing nothing, if `effect` is invalid. Edits merge into one undo step until
    /// `finish_edit`.
    void apply_edit(bulkkot::Effect effect);
    void finish_edit() { editing_ = false; }
    /// Reverts the edits since the last `finish_edit`. Redo does not restore them.
    void cancel_edit();
    [[nodiscard]] bool can_undo() const { return current_index_ > 0; }
    [[nodiscard]] bool can_redo() const { return current_index_ + 1 < history_.size(); }
    void undo();
    void redo();

    /// Returns whether `save` would replace anything other than the loaded version of the file.
    [[nodiscard]] bool would_overwrite() const;
    void save();

    /// Reloads the files that changed on disk. A reload can be undone.
    void check_files();
    void resolve_conflict(bool use_file_version);

private:
    struct Version {
        bulkkot::Effect effect;
        int id;
    };

    void apply_file_version(bulkkot::Effect effect);
    void reload_image(const std::filesystem::path& image);
    void mark_changed();

    std::deque<Version> history_;
    std::size_t current_index_ = 0;
    int revision_ = 0;
    int saved_id_ = 0;
    bool editing_ = false;

    std::filesystem::path file_;
    bulkkot::FileWatcher watcher_;
    /// Whether the file has contents that have not been loaded.
    bool file_differs_ = false;

    std::optional<bulkkot::Effect> conflicting_effect_;
};

}  // namespace game
