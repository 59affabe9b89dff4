#include "game/ladder/ladder.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "bulkkot/core/random.hpp"

namespace game {
namespace {

using bulkkot::Random;
using Gaps = std::vector<std::size_t>;

template <class Index>
std::vector<Index> create_indices(int count) {
    std::vector<Index> result(static_cast<std::size_t>(count));
    std::ranges::iota(result, 0);
    return result;
}

template <class Index>
std::vector<Index> get_shuffled(std::vector<Index> items, Random& random) {
    random.shuffle(std::span(items));
    return items;
}

/// Assigns a row to one rung per element of `gaps`, preserving their order on every column.
Ladder assign_rows(int column_count, const Gaps& gaps, Random& random) {
    Ladder ladder{column_count};
    std::vector<int> free_rows(static_cast<std::size_t>(column_count));
    for (const std::size_t gap : gaps) {
        const int row = std::max(free_rows[gap], free_rows[gap + 1]);
        free_rows[gap] = free_rows[gap + 1] = row + 1;
        ladder.rungs.push_back({row, static_cast<int>(gap)});
    }

    // Each rung is now in its topmost possible row. Random downward shifts spread them over the ladder.
    ladder.row_count = std::ranges::max(free_rows) * 5 / 4 + 1;
    std::ranges::fill(free_rows, ladder.row_count);
    for (Rung& rung : std::views::reverse(ladder.rungs)) {
        const auto gap = static_cast<std::size_t>(rung.left_column);
        const int available_rows = std::min(free_rows[gap], free_rows[gap + 1]) - rung.row;
        // Each rung uses about its proportion of the available rows, and leaves the rest for the rungs above.
        const int max_rows_below = 3 * available_rows / (rung.row + 2);
        rung.row +=
            std::max(available_rows - 1 -
                         static_cast<int>(random.next_below(static_cast<std::uint64_t>(max_rows_below) + 1)),
                     0);
        free_rows[gap] = free_rows[gap + 1] = rung.row;
    }
    std::ranges::sort(ladder.rungs);
    return ladder;
}

/// Calls `visit(player, crossing)` for both players on each rung, from the top.
void for_each_crossing(const Ladder& ladder, const auto& visit) {
    std::vector<int> player_at_column = create_indices<int>(ladder.column_count);
    for (const auto [row, left] : ladder.rungs) {
        const auto gap = static_cast<std::size_t>(left);
        visit(player_at_column[gap], Crossing{row, left, left + 1});
        visit(player_at_column[gap + 1], Crossing{row, left + 1, left});
        std::swap(player_at_column[gap], player_at_column[gap + 1]);
    }
}

}  // namespace

// Random rungs alone leave players near their start columns. So a uniform permutation is drawn first. One
// rung in every gap is followed by the swaps of a sort, which moves each player to the target column. Extra
// random rungs, which the sort then undoes, hide its pattern.
Ladder generate_ladder(int player_count, std::string_view seed) {
    Random random(seed, "ladder");
    std::vector<int> target_columns = get_shuffled(create_indices<int>(player_count), random);
    Gaps gaps;
    const auto add_rungs = [&](const auto& needs_rung) {
        for (const std::size_t gap : get_shuffled(create_indices<std::size_t>(player_count - 1), random)) {
            if (!needs_rung(gap)) continue;
            std::swap(target_columns[gap], target_columns[gap + 1]);
            gaps.push_back(gap);
        }
    };
    add_rungs([](std::size_t) { return true; });
    for (int pass = 0; pass < player_count || !std::ranges::is_sorted(target_columns); ++pass) {
        const bool adds_random_rungs = pass < player_count;
        add_rungs([&](std::size_t gap) {
            return target_columns[gap] > target_columns[gap + 1] ||
                   (adds_random_rungs && random.next_below(5) == 0);
        });
    }
    return assign_rows(player_count, gaps, random);
}

Ladder generate_naive_ladder(int player_count, std::string_view seed) {
    Random random(seed, "usual ladder");
    Gaps gaps = create_indices<std::size_t>(player_count - 1);
    for (int extra = 0; extra < player_count / 2; ++extra)
        gaps.push_back(random.next_below(static_cast<std::uint64_t>(player_count) - 1));
    return assign_rows(player_count, get_shuffled(gaps, random), random);
}

std::vector<int> trace_end_columns(const Ladder& ladder) {
    std::vector<int> end_columns = create_indices<int>(ladder.column_count);
    for_each_crossing(ladder, [&](int player, const Crossing& crossing) {
        end_columns[static_cast<std::size_t>(player)] = crossing.to_column;
    });
    return end_columns;
}

std::vector<Route> trace_routes(const Ladder& ladder) {
    std::vector<Route> routes(static_cast<std::size_t>(ladder.column_count));
    for_each_crossing(ladder, [&](int player, const Crossing& crossing) {
        routes[static_cast<std::size_t>(player)].push_back(crossing);
    });
    return routes;
}

}  // namespace game
