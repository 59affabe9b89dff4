#include <algorithm>
#include <set>

#include "game/wander/crowd.hpp"
#include "tests/support/property.hpp"

namespace game {
namespace {

using bulkkot::pi;

constexpr bulkkot::Rect bounds{{50, 50}, {750, 550}};
constexpr bulkkot::Rect large_bounds{{-5000, -5000}, {5000, 5000}};
constexpr float step = 2.5F;

struct Wander : testing::Test {
    bulkkot::Parameters parameters;
    WanderTuning tuning{parameters.group("wander")};
    Crowd crowd{tuning, "1"};
    float turn_fraction = bulkkot::smoothing_per_tick(tuning.turn_rate);
};

TEST_F(Wander, SpeedIsConstantAtWalls) {
    tuning.count = 50;
    for (int tick = 0; tick < 3000; ++tick) {
        crowd.tick(bounds);
        for (const Runner& runner : crowd.get_runners()) {
            ASSERT_NEAR(glm::distance(runner.previous, runner.position) * 120, 300, 0.05F);
        }
    }
}

TEST_F(Wander, TargetHeadingChangesEveryHalfSecond) {
    crowd.sync_runner_count(large_bounds);
    for (int tick = 0; tick < 600; ++tick) {
        const float before = crowd.get_runners()[0].target;
        crowd.tick(large_bounds);
        ASSERT_EQ(crowd.get_runners()[0].target != before, tick > 0 && tick % 60 == 0) << tick;
    }
}

TEST_F(Wander, HeadingConvergesAtTurnRate) {
    Runner runner{.heading = 0, .target = 1};
    for (int tick = 0; tick < 12; ++tick) move_runner(runner, large_bounds, turn_fraction, step);
    EXPECT_NEAR(runner.heading, 1 - std::exp(-12.6 * 0.1), 1e-4);
}

TEST_F(Wander, TurnsThroughSmallerAngle) {
    Runner runner{.heading = 3, .target = -3};
    for (int tick = 0; tick < 60; ++tick) {
        move_runner(runner, large_bounds, turn_fraction, step);
        ASSERT_GT(std::abs(runner.heading), 2.99F);
    }
    EXPECT_NEAR(runner.heading, -3, 0.01F);
}

TEST_F(Wander, TurnsTowardOppositeHeading) {
    for (const auto& [heading, target] : {std::pair(0.0F, pi), {pi, 0}, {pi / 2, -pi / 2}}) {
        Runner runner{.heading = heading, .target = target};
        for (int tick = 0; tick < 60; ++tick) move_runner(runner, large_bounds, turn_fraction, step);
        EXPECT_GT(glm::dot(bulkkot::direction(runner.heading), bulkkot::direction(target)), 0.999F);
    }
}

TEST_F(Wander, WallReflectsHeadingAndTarget) {
    Runner runner{.position = {749, 300}, .heading = 0.3F, .target = 0.3F};
    for (int tick = 0; tick < 50; ++tick) {
        move_runner(runner, bounds, turn_fraction, step);
        ASSERT_LT(runner.position.x, runner.previous.x);
        ASSERT_TRUE(runner.faces_left);
    }
}

TEST_F(Wander, FacingIsStableDuringVerticalMotion) {
    for (const bool left : {false, true}) {
        Runner runner{.heading = -pi / 2, .faces_left = left};
        for (int tick = 0; tick < 200; ++tick) {
            runner.target = -pi / 2 + (tick % 2 == 0 ? 0.1F : -0.1F);
            move_runner(runner, large_bounds, turn_fraction, step);
            ASSERT_EQ(runner.faces_left, left);
        }
    }
}

TEST_F(Wander, FacingIsStableInNarrowBounds) {
    Runner runner{.position = {50, 300}};
    for (int tick = 0; tick < 50; ++tick) {
        move_runner(runner, {{50, 50}, {51, 550}}, turn_fraction, step);
        ASSERT_FALSE(runner.faces_left);
    }
}

TEST_F(Wander, RunnersStayInsideResizedWindow) {
    EXPECT_TRUE(test::check_property([&](int seed) {
        tuning.count = test::generate_int(1, 8);
        tuning.speed = static_cast<float>(test::generate_int(0, 1500));
        tuning.scale = static_cast<float>(test::generate_int(1, 40)) / 10;
        Crowd resized(tuning, std::to_string(seed));
        for (int resize = 0; resize < 4; ++resize) {
            const glm::vec2 window{test::generate_int(1, 900), test::generate_int(1, 900)};
            const CrowdLayout layout = compute_crowd_layout(tuning, 1.5F, window);
            const bulkkot::Rect allowed =
                bulkkot::Rect{layout.runner_size / 2.0F, window - layout.runner_size / 2.0F}.get_expanded(
                    0.01F);
            for (int tick = 0; tick < 60; ++tick) {
                resized.tick(layout.bounds);
                for (const Runner& runner : resized.get_runners()) {
                    RC_ASSERT(allowed.contains(runner.position) && allowed.contains(runner.previous));
                }
            }
        }
    }));
}

TEST_F(Wander, CrowdIsDepthSortedWithDistinctAnimationOffsets) {
    tuning.count = 300;
    crowd.tick(bounds);
    std::vector<int> rows;
    std::set<std::int64_t> steps;
    for (const std::uint32_t i : sort_back_to_front(crowd.get_runners(), bounds)) {
        rows.push_back(static_cast<int>(crowd.get_runners()[i].position.y));
        steps.insert(crowd.get_runners()[i].animation_offset.count());
    }
    EXPECT_TRUE(std::ranges::is_sorted(rows));
    EXPECT_EQ(steps.size(), 300U);
}

TEST_F(Wander, FitCrowdScalesOnlyLargeCrowds) {
    tuning.count = 100;
    EXPECT_EQ(compute_crowd_layout(tuning, 1, {1280, 720}).runner_size.y, 128);
    tuning.count = 100'000;
    EXPECT_LT(compute_crowd_layout(tuning, 1, {1280, 720}).runner_size.y, 10);
    tuning.fit_crowd = false;
    EXPECT_EQ(compute_crowd_layout(tuning, 1, {1280, 720}).runner_size.y, 128);
}

}  // namespace
}  // namespace game
