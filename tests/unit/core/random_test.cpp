#include "bulkkot/core/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace bulkkot {
namespace {

// The expected values were computed independently with big integers. Changing them changes every seeded game.
TEST(Random, ASeedAlwaysGivesTheSameNumbers) {
    Random random("1");
    EXPECT_EQ(random.next_uint64(), 0x19BB3ABC9E2064C2U);
    EXPECT_EQ(random.next_uint64(), 0x786BA441CE80E70BU);
    EXPECT_EQ(random.next_uint64(), 0x1778E176A99DB80DU);
    EXPECT_EQ(random.next_uint64(), 0x4AB40A2BD7C00B5EU);
}

TEST(Random, SeedsAndStreamsAreIndependent) {
    const std::set first_values{Random("1").next_uint64(),      Random("2").next_uint64(),
                                Random("01").next_uint64(),     Random("").next_uint64(),
                                Random("1", "2").next_uint64(), Random("12").next_uint64(),
                                Random("불꽃").next_uint64()};
    EXPECT_EQ(first_values.size(), 7U);
}

TEST(Random, NextBelowHasNoModuloBias) {
    // With this bound, a plain remainder falls in the lowest third with probability 1/2.
    constexpr std::uint64_t third = std::uint64_t{1} << 62U;
    Random random("bias");
    int low = 0;
    for (int i = 0; i < 9000; ++i) low += random.next_below(3 * third) < third ? 1 : 0;
    EXPECT_NEAR(low, 3000, 200);
}

TEST(Random, GeneratedSeedsHave128BitsAndDiffer) {
    EXPECT_EQ(generate_seed().size(), 32U);
    EXPECT_NE(generate_seed(), generate_seed());
}

}  // namespace
}  // namespace bulkkot
