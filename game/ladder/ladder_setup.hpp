#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "game/ladder/ladder_draw.hpp"
#include "game/ladder/name_list.hpp"

namespace game {

/// The names, results and options that the user has entered. It outlives each draw.
struct LadderSetup {
    enum class Preset { none, one_winner, order, teams };

    /// The contents of the text boxes while they are being edited or are invalid.
    struct PendingText {
        std::optional<std::string> names;
        std::optional<std::string> results;
        /// Empty if the text is valid.
        std::string error;
    };

    /// One change in the setup panel.
    struct Edit {
        /// The new contents of each text box that was edited.
        std::optional<std::string> names{};
        std::optional<std::string> results{};
        Preset preset = Preset::none;
        int team_count = 2;
    };

    /// Without names, generates `default_player_count` of them. Throws Error if the roster is invalid.
    [[nodiscard]] Roster create_roster(int default_player_count) const;
    /// If a draw with `seed` has started before, returns it with its original roster and already started, so
    /// that players cannot be swapped on a known ladder.
    [[nodiscard]] LadderDraw create_draw(const std::string& seed, int default_player_count) const;
    /// Records the player order of `draw`, and whether it has started.
    void record_draw(const LadderDraw& draw);

    /// Replaces the names, and their pending text, with those of `file`.
    void import_names(NameList list, const std::filesystem::path& file);
    /// Parses `pending_text`. If it is invalid, sets `pending_text.error`, changes nothing else and returns
    /// false.
    bool apply_pending_text(int default_player_count);
    /// Like `apply_pending_text`, after storing `edit`. A change of the preset discards the pending results.
    bool apply_edit(const Edit& edit, int default_player_count);

    /// Records that `draw`, with its names and results, is in a file.
    void mark_saved(const LadderDraw& draw);
    [[nodiscard]] bool has_unsaved_names() const;
    [[nodiscard]] bool has_unsaved_text() const;

    Names names{};
    /// Used only with `Preset::none`.
    Names results{};
    Preset preset = Preset::none;
    int team_count = 2;
    PendingText pending_text{};
    /// Of the file or text that the names were last read from.
    std::vector<SkippedRow> skipped_rows{};
    /// Whether they were edited since the last save.
    bool are_names_modified = false;
    bool are_results_modified = false;
    std::map<std::string, Roster> started_rosters{};
    /// The seeds of started draws that have been saved.
    std::set<std::string> saved_seeds{};
    /// A draw that was loaded from `loaded_path`. The first scene that opens consumes both.
    std::optional<LadderDraw> loaded_draw{};
    std::filesystem::path loaded_path{};
    /// Every file that names were imported from. An export must not overwrite one.
    std::vector<std::filesystem::path> name_files{};
};

/// Loads a name list or a saved draw. Throws Error if `file` cannot be read.
LadderSetup load_ladder_setup(const std::filesystem::path& file);

}  // namespace game
