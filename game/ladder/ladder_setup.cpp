#include "game/ladder/ladder_setup.hpp"

#include <algorithm>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/name_file.hpp"

namespace game {

Roster LadderSetup::create_roster(int default_player_count) const {
    Names players = names.empty() ? generate_player_names(default_player_count) : names;
    const auto player_count = static_cast<int>(players.size());
    switch (preset) {
        case Preset::one_winner: return {std::move(players), {"Winner"}};
        case Preset::order: return {std::move(players), {}};
        case Preset::teams:
            return {std::move(players),
                    generate_team_results(player_count, std::min(team_count, player_count))};
        case Preset::none: break;
    }
    return {std::move(players), results};
}

LadderDraw LadderSetup::create_draw(const std::string& seed, int default_player_count) const {
    const auto found = started_rosters.find(seed);
    if (found == started_rosters.end()) return {create_roster(default_player_count), seed};
    LadderDraw started_draw(found->second, seed);
    started_draw.start();
    return started_draw;
}

void LadderSetup::record_draw(const LadderDraw& draw) {
    if (draw.has_started()) {
        started_rosters.try_emplace(draw.get_seed(), draw.get_roster());
    } else if (!names.empty() ||
               draw.get_roster().players != generate_player_names(draw.get_roster().get_player_count())) {
        names = draw.get_roster().players;
    }
}

void LadderSetup::import_names(NameList list, const std::filesystem::path& file) {
    names = std::move(list.names);
    skipped_rows = std::move(list.skipped_rows);
    name_files.push_back(absolute(file));
    are_names_modified = false;
    pending_text.names.reset();
}

bool LadderSetup::apply_pending_text(int default_player_count) try {
    NameList list{names, skipped_rows};
    if (pending_text.names)
        list = bulkkot::with_error_context("Names", [&] { return parse_typed_names(*pending_text.names); });
    LadderSetup parsed{list.names, results, preset, team_count};
    if (pending_text.results) {
        parsed.results = bulkkot::with_error_context("Results", [&] {
            return parse_results(*pending_text.results, CommaMode::delimiter_or_thousands_separator);
        });
        parsed.preset = Preset::none;
    }
    bulkkot::with_error_context("Not ready", [&] { return parsed.create_roster(default_player_count); });

    are_names_modified |= parsed.names != names;
    are_results_modified |= parsed.results != results;
    names = std::move(parsed.names);
    results = std::move(parsed.results);
    preset = parsed.preset;
    skipped_rows = std::move(list.skipped_rows);
    pending_text.error.clear();
    return true;
} catch (const bulkkot::Error& error) {
    pending_text.error = error.what();
    return false;
}

bool LadderSetup::apply_edit(const Edit& edit, int default_player_count) {
    if (edit.names) pending_text.names = edit.names;
    if (edit.results) pending_text.results = edit.results;
    if (edit.preset != preset || edit.team_count != team_count) pending_text.results.reset();
    team_count = edit.team_count;
    const Preset previous_preset = std::exchange(preset, edit.preset);
    const bool is_valid = apply_pending_text(default_player_count);
    if (!is_valid) preset = previous_preset;
    return is_valid;
}

void LadderSetup::mark_saved(const LadderDraw& draw) {
    if (draw.has_started()) saved_seeds.insert(draw.get_seed());
    // The draw of an earlier seed may have different players.
    if (!names.empty() && !std::ranges::is_permutation(names, draw.get_roster().players)) return;
    are_names_modified = are_results_modified = false;
}

bool LadderSetup::has_unsaved_names() const {
    if (pending_text.names && !pending_text.error.empty()) return !bulkkot::trim(*pending_text.names).empty();
    return are_names_modified && !names.empty();
}

bool LadderSetup::has_unsaved_text() const {
    const bool has_invalid_results = pending_text.results && !pending_text.error.empty();
    return has_unsaved_names() || has_invalid_results || (are_results_modified && !results.empty());
}

LadderSetup load_ladder_setup(const std::filesystem::path& file) {
    LadderSetup setup;
    if (is_name_file(file)) {
        setup.import_names(load_names({file}), file);
        return setup;
    }
    const LadderDraw& draw = setup.loaded_draw.emplace(load_draw(file));
    setup.names = draw.get_roster().players;
    setup.results = draw.get_roster().get_explicit_results();
    setup.loaded_path = file;
    setup.mark_saved(draw);
    return setup;
}

}  // namespace game
