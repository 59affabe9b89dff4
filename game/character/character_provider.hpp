#pragma once

#include "bulkkot/sprite/sheet_file.hpp"
#include "game/character/character_clips.hpp"
#include "game/wander/tuning.hpp"

namespace game {

/// Provides the character that wander and hide share: the built-in fox, or the sheet named by the tuning.
class CharacterProvider {
public:
    explicit CharacterProvider(const WanderTuning& tuning) : tuning_(tuning) {}

    [[nodiscard]] const WanderTuning& get_tuning() const { return tuning_; }
    /// Returns the clips, cached until the tuning changes. Throws Error if the sheet or the clip is invalid.
    std::shared_ptr<const CharacterClips> get_clips();

    /// Returns the sheet's source files, or none if it cannot be loaded.
    std::vector<std::filesystem::path> get_files();
    /// Uses an already loaded `sheet`, which may have unsaved edits, and updates the tuning to match.
    void set_sheet(bulkkot::Sheet sheet, const std::string& clip = {},
                   std::optional<bulkkot::Grid> grid = {});

private:
    using SheetKey = std::tuple<std::filesystem::path, int, int>;
    using ClipKey = std::pair<std::string, std::string>;

    [[nodiscard]] SheetKey get_requested_sheet_key() const;
    [[nodiscard]] bulkkot::Sheet load_requested_sheet() const;

    WanderTuning tuning_;
    SheetKey sheet_key_;
    ClipKey clip_key_;
    std::shared_ptr<const bulkkot::Sheet> sheet_;
    std::shared_ptr<const CharacterClips> clips_;
};

}  // namespace game
