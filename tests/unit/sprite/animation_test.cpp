#include <gmock/gmock.h>

#include "bulkkot/core/error.hpp"
#include "bulkkot/sprite/animation.hpp"
#include "tests/support/property.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using Kind = AnimationEvent::Kind;

/// Returns an animation of frames that last 100, 200, 300 and 400 ms.
Animation make_animation(Direction direction, int passes = 0,
                         std::vector<std::size_t> frames = {0, 1, 2, 3}) {
    Sheet sheet;
    for (const Duration duration : {100ms, 200ms, 300ms, 400ms})
        sheet.frames.push_back({.duration = duration});
    return {sheet, {"clip", std::move(frames), direction, passes}};
}

/// Returns the index of each entered frame, and "|" for each end event.
std::string format_events(const std::vector<AnimationEvent>& events) {
    std::string trace;
    for (const auto [kind, frame] : events) trace += kind == Kind::ended ? "|" : std::to_string(frame);
    return trace;
}

TEST(Animation, FrameDurationsStayExactAfterOneWeek) {
    const Animation loop = make_animation(Direction::forward);
    for (const Duration start : {Duration(), Duration(168h), Duration(-1s)}) {
        EXPECT_EQ(loop.frame_at(start - Duration(1)), 3U);
        EXPECT_EQ(loop.frame_at(start), 0U);
        EXPECT_EQ(loop.frame_at(start + 300ms - Duration(1)), 1U);
        EXPECT_EQ(loop.frame_at(start + 300ms), 2U);
    }
    EXPECT_EQ(loop.get_frame_rate(), 4);
    EXPECT_THROW(make_animation(Direction::forward, 0, {}), Error);
    EXPECT_THROW(make_animation(Direction::forward, 0, {4}), Error);
}

TEST(Animator, ReportsEveryEventInEachDirection) {
    const auto trace = [](Direction direction, int passes) {
        return format_events(Animator(make_animation(direction, passes)).advance(2050ms));
    };
    EXPECT_EQ(trace(Direction::forward, 0), "0123|0123|0");
    EXPECT_EQ(trace(Direction::forward, 1), "0123|");
    EXPECT_EQ(trace(Direction::reverse, 2), "32103210|");
    EXPECT_EQ(trace(Direction::ping_pong, 0), "012321|012");
    EXPECT_EQ(trace(Direction::ping_pong, 2), "0123210|");
    EXPECT_EQ(trace(Direction::ping_pong_reverse, 1), "3210|");
    EXPECT_EQ(format_events(Animator(make_animation(Direction::ping_pong, 0, {1})).advance(400ms)), "1|1|1");
}

TEST(Animator, SpeedScalesTimeAndEndedClipHoldsLastFrame) {
    Animator once(make_animation(Direction::forward, 1));
    EXPECT_EQ(format_events(once.advance(150ms, 2)), "012");
    EXPECT_EQ(format_events(once.advance(1h, 0)), "");
    EXPECT_EQ(format_events(once.advance(1h)), "3|");
    EXPECT_EQ(format_events(once.advance(1h)), "");
    EXPECT_EQ(once.frame(), 3U);
    once.seek(100ms);
    EXPECT_THAT(once.advance({}), ElementsAre(AnimationEvent{Kind::entered, 1}));
    EXPECT_THROW(once.advance(1s, -1), Error);
}

TEST(Animator, EventsAreIndependentOfStepSize) {
    EXPECT_TRUE(test::check_property([] {
        const Animation animation =
            make_animation(static_cast<Direction>(test::generate_int(0, 3)), test::generate_int(0, 3));
        Animator split(animation);
        std::string trace;
        for (int i = 0; i < 20; ++i) trace += format_events(split.advance(test::generate_int(0, 9) * 50ms));
        RC_ASSERT(trace == format_events(Animator(animation).advance(split.get_time())));
    }));
}

}  // namespace
}  // namespace bulkkot
