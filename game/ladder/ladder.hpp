#pragma once

#include <string_view>
#include <vector>

namespace game {

inline constexpr int min_player_count = 2;
inline constexpr int max_player_count = 1000;

/// Joins columns `left_column` and `left_column + 1`. Row 0 is the top.
struct Rung {
    int row;
    int left_column;

    auto operator<=>(const Rung&) const = default;
};

/// Every gap has a rung, and no column has two in one row.
struct Ladder {
    int column_count = 0;
    int row_count = 0;
    /// Sorted by row, then by column.
    std::vector<Rung> rungs{};
};

/// Generates a ladder whose permutation is uniformly distributed. Users verify past draws with it, so its
/// result for a given `player_count` and `seed` must never change.
Ladder generate_ladder(int player_count, std::string_view seed);
/// The conventional, biased method, for comparison: one rung per gap, plus `player_count / 2` random rungs.
Ladder generate_naive_ladder(int player_count, std::string_view seed);

/// Returns the end column for each start column.
std::vector<int> trace_end_columns(const Ladder& ladder);

struct Crossing {
    int row;
    int from_column;
    int to_column;
};

/// The rungs that a player crosses, from the top.
using Route = std::vector<Crossing>;

/// Returns the route for each start column.
std::vector<Route> trace_routes(const Ladder& ladder);

}  // namespace game
