#pragma once

#include "game/ladder/entry_text.hpp"

namespace game {

/// The result of the players in excess of the given results.
inline constexpr std::string_view blank_result = "pass";

/// The players, along the top, and an equal number of results, along the bottom.
struct Roster {
    /// An empty `result_names` gives the results 1 to N. Otherwise missing or empty results are blank. Throws
    /// Error if the player count is out of range or less than the result count.
    Roster(Names player_names, Names result_names);

    [[nodiscard]] int get_player_count() const { return static_cast<int>(players.size()); }
    /// Returns the shortest `result_names` that gives this roster.
    [[nodiscard]] Names get_explicit_results() const;
    /// Returns for each result whether it is a prize: every non-blank result if there are blanks, or else the
    /// first if all are distinct.
    [[nodiscard]] std::vector<bool> get_prize_flags() const;

    bool operator==(const Roster&) const = default;

    Names players;
    Names results;
};

bool is_blank(std::string_view result);
/// A, B and so on to Z, then AA, AB.
Names generate_player_names(int count);
/// Team sizes differ by at most 1.
Names generate_team_results(int player_count, int team_count);

}  // namespace game
