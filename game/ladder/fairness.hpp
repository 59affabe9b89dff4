#pragma once

#include <string>
#include <vector>

#include "game/ladder/ladder.hpp"

namespace game {

/// Generates ladders from consecutive seeds, and counts each pair of start column and end column.
class FairnessTrial {
public:
    using Generator = Ladder (*)(int player_count, std::string_view seed);

    /// The seeds are `seed_prefix` followed by 0, 1, 2 and so on.
    FairnessTrial(Generator generator, int player_count, std::string seed_prefix = {});

    void run_draws(int draw_count);

    [[nodiscard]] int get_player_count() const { return player_count_; }
    [[nodiscard]] int get_draw_count() const { return draw_count_; }
    [[nodiscard]] int get_count(int start_column, int end_column) const {
        return counts_[get_cell_index(start_column, end_column)];
    }
    /// Tests the counts against a uniform distribution, with (player count - 1)² degrees of freedom.
    [[nodiscard]] double compute_chi_square() const;

private:
    [[nodiscard]] std::size_t get_cell_index(int start_column, int end_column) const {
        const int cell = start_column * player_count_ + end_column;
        return static_cast<std::size_t>(cell);
    }

    Generator generator_;
    int player_count_;
    std::string seed_prefix_;
    int draw_count_ = 0;
    std::vector<int> counts_;
};

}  // namespace game
