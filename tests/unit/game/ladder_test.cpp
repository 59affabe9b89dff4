#include <gmock/gmock.h>

#include <map>
#include <set>

#include "game/ladder/fairness.hpp"
#include "tests/support/property.hpp"

namespace game {
namespace {

using testing::ElementsAre;

/// A reference implementation, independent of the code under test.
int trace_end_column(const Ladder& ladder, int column) {
    for (int row = 0; row < ladder.row_count; ++row) {
        if (std::ranges::binary_search(ladder.rungs, Rung{row, column})) {
            ++column;
        } else if (std::ranges::binary_search(ladder.rungs, Rung{row, column - 1})) {
            --column;
        }
    }
    return column;
}

void assert_invariants(const Ladder& ladder) {
    std::set<int> gaps;
    Rung previous{-1, 0};
    for (const Rung& rung : ladder.rungs) {
        RC_ASSERT(rung.left_column >= 0 && rung.left_column < ladder.column_count - 1 && rung.row >= 0 &&
                  rung.row < ladder.row_count);
        RC_ASSERT(rung.row > previous.row || rung.left_column > previous.left_column + 1);
        gaps.insert((previous = rung).left_column);
    }
    RC_ASSERT(std::ssize(gaps) == ladder.column_count - 1);
    const std::vector<int> end_columns = trace_end_columns(ladder);
    RC_ASSERT(std::set(end_columns.begin(), end_columns.end()).size() == end_columns.size());
    for (int start_column = 0; const int end_column : end_columns)
        RC_ASSERT(end_column == trace_end_column(ladder, start_column++));
}

TEST(Ladder, SatisfiesInvariantsAndMatchesReferenceTrace) {
    EXPECT_TRUE(test::check_property([](const std::string& seed) {
        assert_invariants(generate_ladder(test::generate_int(2, 40), seed));
    }));
}

std::uint64_t hash_ladder(const Ladder& ladder) {
    std::uint64_t sum = 0;
    for (const auto [row, left] : ladder.rungs)
        sum = sum * 1'000'003 + static_cast<std::uint64_t>(row * 1000 + left);
    return sum;
}

// The expected values were computed independently, with big integers. Users verify past draws, so they must
// never change.
TEST(Ladder, KnownSeedsGivePinnedLadders) {
    EXPECT_EQ(generate_ladder(4, "7").rungs,
              (std::vector<Rung>{{0, 1}, {1, 2}, {2, 0}, {2, 2}, {3, 1}, {4, 1}, {6, 1}, {7, 0}, {9, 0}}));
    EXPECT_THAT(trace_end_columns(generate_ladder(8, "불꽃")), ElementsAre(4, 5, 7, 1, 3, 2, 0, 6));
    EXPECT_EQ(hash_ladder(generate_ladder(30, "1")), 0xD79F277E5793342FU);
    EXPECT_EQ(hash_ladder(generate_ladder(1000, "0123456789abcdef0123456789abcdef")), 0x1227F86ADE8C1BD6U);
}

double compute_permutation_chi_square(FairnessTrial::Generator generator) {
    constexpr int expected_count = 1000;
    std::map<std::vector<int>, int> counts;
    for (int seed = 0; seed < 24 * expected_count; ++seed)
        ++counts[trace_end_columns(generator(4, std::to_string(seed)))];
    double sum = static_cast<double>(24 - counts.size()) * expected_count;
    for (const auto& [order, count] : counts) sum += std::pow(count - expected_count, 2) / expected_count;
    return sum;
}

double compute_table_chi_square(FairnessTrial::Generator generator, int player_count, int draw_count) {
    FairnessTrial trial(generator, player_count);
    trial.run_draws(draw_count);
    return trial.compute_chi_square();
}

// The limits are the critical values for p = 0.001, at 23, 49 and 841 degrees of freedom.
TEST(Ladder, PermutationsAreUniformUnlikeTheNaiveGenerator) {
    EXPECT_LT(compute_permutation_chi_square(generate_ladder), 49.7);
    EXPECT_GT(compute_permutation_chi_square(generate_naive_ladder), 49.7);
    EXPECT_LT(compute_table_chi_square(generate_ladder, 8, 40'000), 85.4);
    EXPECT_GT(compute_table_chi_square(generate_naive_ladder, 8, 40'000), 85.4);
    EXPECT_LT(compute_table_chi_square(generate_ladder, 30, 15'000), 973.5);
    EXPECT_GT(compute_table_chi_square(generate_naive_ladder, 30, 15'000), 973.5);
}

TEST(Ladder, RoutesChangeDirectionAndRungsFillEveryQuarter) {
    const Ladder ladder = generate_ladder(60, "1");
    for (const Route& route : trace_routes(ladder)) {
        const auto leftward_count = std::ranges::count_if(
            route, [](const Crossing& step) { return step.to_column < step.from_column; });
        EXPECT_GT(std::min(leftward_count, std::ssize(route) - leftward_count), 2);
    }
    std::array<std::size_t, 4> quarters{};
    for (const Rung& rung : ladder.rungs)
        ++quarters.at(static_cast<std::size_t>(4 * rung.row / ladder.row_count));
    EXPECT_GT(std::ranges::min(quarters), ladder.rungs.size() / 8);
}

}  // namespace
}  // namespace game
