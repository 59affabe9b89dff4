#include "game/ladder/fairness.hpp"

namespace game {

FairnessTrial::FairnessTrial(Generator generator, int player_count, std::string seed_prefix)
    : generator_(generator),
      player_count_(player_count),
      seed_prefix_(std::move(seed_prefix)),
      counts_(get_cell_index(player_count, 0)) {}

void FairnessTrial::run_draws(int draw_count) {
    for (const int end = draw_count_ + draw_count; draw_count_ < end; ++draw_count_) {
        for (int start_column = 0; const int end_column : trace_end_columns(
                                       generator_(player_count_, seed_prefix_ + std::to_string(draw_count_))))
            ++counts_[get_cell_index(start_column++, end_column)];
    }
}

double FairnessTrial::compute_chi_square() const {
    const double expected = static_cast<double>(draw_count_) / player_count_;
    double sum = 0;
    for (const int count : counts_) sum += (count - expected) * (count - expected) / expected;
    // The end columns of one draw are distinct, which inflates the sum by n / (n - 1).
    return sum * (player_count_ - 1) / player_count_;
}

}  // namespace game
