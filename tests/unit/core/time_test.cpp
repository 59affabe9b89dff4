#include <limits>

#include "bulkkot/core/timeline.hpp"
#include "tests/support/property.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

int run_ticks(Timeline& timeline) {
    int ticks = 0;
    for (; timeline.is_tick_due(); ++ticks) timeline.take_tick();
    return ticks;
}

TEST(Time, FramesOfCommonDisplaysAreExact) {
    for (const int rate : {30, 60, 75, 120, 144, 240}) EXPECT_EQ(from_seconds(1.0 / rate) * rate, 1s) << rate;
    EXPECT_EQ(from_seconds(1001.0 / 60000) * 60000, 1001s);
}

TEST(Timeline, AnySplitOfTimeGivesTheSameTicksAndBlend) {
    EXPECT_TRUE(test::check_property([](const std::vector<std::uint16_t>& frames) {
        Timeline split;
        Timeline whole;
        int ticks = 0;
        for (const std::uint16_t length : frames) {
            split.advance(Duration(length) * 997);
            ticks += run_ticks(split);
        }
        whole.advance(split.get_time());
        RC_ASSERT(run_ticks(whole) == ticks);
        RC_ASSERT(whole.get_blend_factor() == split.get_blend_factor());
    }));
}

TEST(Timeline, BlendFactorIsExactAfterAWeek) {
    Timeline timeline;
    timeline.advance(Duration(168h) + tick_length / 4);
    EXPECT_EQ(run_ticks(timeline), 168 * 3600 * 120 + 1);
    EXPECT_FLOAT_EQ(timeline.get_blend_factor(), 0.25F);
}

TEST(Timeline, ScaleIsClampedToZeroToTen) {
    const auto ticks_in_a_second = [](Playback playback) {
        Timeline timeline;
        timeline.advance(1s, playback);
        return run_ticks(timeline);
    };
    EXPECT_EQ(ticks_in_a_second({.paused = true}), 0);
    EXPECT_EQ(ticks_in_a_second({.scale = 0}), 0);
    EXPECT_EQ(ticks_in_a_second({.scale = 0.5F}), 60);
    EXPECT_EQ(ticks_in_a_second({.scale = 10}), 1200);
    EXPECT_EQ(ticks_in_a_second({.scale = 1e9F}), 1200);
    EXPECT_EQ(ticks_in_a_second({.scale = std::numeric_limits<float>::quiet_NaN()}), 0);
}

TEST(Timeline, StepOneTickEndsOnATickBoundary) {
    Timeline timeline;
    timeline.advance(tick_length / 3);
    run_ticks(timeline);
    timeline.step_one_tick();
    EXPECT_EQ(timeline.get_time(), tick_length);
    timeline.step_one_tick();
    EXPECT_EQ(run_ticks(timeline), 1);
    EXPECT_EQ(timeline.get_blend_factor(), 1);
}

}  // namespace
}  // namespace bulkkot
