#include <gtest/gtest.h>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/core/smooth.hpp"
#include "runtime/scene_manager.hpp"
#include "tests/support/temporary_directory.hpp"
#include "window/frame_pacer.hpp"
#include "window/tick_budget.hpp"
#include "window/window_events.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

/// Moves one unit per tick, and records every tick.
struct RecordingScene : Scene {
    std::vector<Tick> ticks;
    mutable double drawn_position = 0;
    std::function<void()> on_change = [] {};

    void update(const Tick& tick) override { ticks.push_back(tick); }
    void draw(Canvas& canvas) const override {
        drawn_position = static_cast<double>(ticks.size()) - 1 + canvas.view().blend;
    }
    void on_parameters_changed() override { on_change(); }
};

struct LoopTest : testing::Test {
    Loop loop{std::make_unique<RecordingScene>(), {100, 100}};
    RecordingScene& recorder = static_cast<RecordingScene&>(loop.get_scene());
    Assets assets;
};

TEST_F(LoopTest, MotionIsEvenAtAnyRate) {
    for (const double rate : {5.0, 59.94, 60.0, 75.0, 144.0, 240.0}) {
        for (int frame = 0; frame < 300; ++frame) {
            const double before = recorder.drawn_position;
            loop.advance(from_seconds(1 / rate));
            static_cast<void>(loop.draw(assets));
            ASSERT_NEAR(recorder.drawn_position - before, 120 / rate, 1e-4) << rate;
        }
    }
}

TEST_F(LoopTest, RunFrameDividesItsTimeIntoDisplayFramesAndDrawsOnce) {
    int submit_count = 0;
    const FrameResult result = loop.run_frame({100ms, 30ms}, assets, [&](const auto&) { ++submit_count; });
    EXPECT_EQ(result.tick_count, 12);
    EXPECT_EQ(loop.get_time(), 100ms);
    EXPECT_EQ(submit_count, 1);
}

TEST_F(LoopTest, RunFrameStillDrawsAfterAHandledUpdateError) {
    struct FailingScene : RecordingScene {
        void update(const Tick& /*tick*/) override { throw Error("update failed"); }
    };
    Loop failing_loop(std::make_unique<FailingScene>(), {100, 100});
    std::vector<FramePhase> failed_phases;
    const auto handle_error = [&](FramePhase phase, const std::exception&) {
        failed_phases.push_back(phase);
    };
    const auto submit = [](const auto&) { throw Error("submit failed"); };
    failing_loop.run_frame({.elapsed = 1s, .handle_error = handle_error}, assets, submit);
    EXPECT_EQ(failed_phases, (std::vector{FramePhase::update, FramePhase::draw}));
    EXPECT_EQ(test::get_exception_message([&] { failing_loop.run_frame({1s}, assets, submit); }),
              "update failed");
}

TEST_F(LoopTest, ASmoothValueMovesEvenlyAndStopsWithoutSlidingBack) {
    Smooth<float> position;
    Duration ticked{};
    for (Duration now{}; now < 1s; now += from_seconds(1 / 144.0)) {
        for (; ticked < now; ticked += tick_length) {
            for (int half = 0; half < 2 && ticked < 500ms; ++half) position.move_by(Tick{ticked}, 0.5F);
        }
        ASSERT_NEAR(position.at(now), std::min(120 * to_seconds(now), 60.0), 1e-3);
    }
}

TEST_F(LoopTest, ATapIsDownForOneTickAndAHeldKeyIsPressedOnce) {
    loop.press(Key::space);
    loop.press(Key::d);
    loop.set_held_keys({Key::d, Key::pad_down});
    loop.advance(25ms);
    ASSERT_EQ(recorder.ticks.size(), 3U);
    for (const Tick& tick : recorder.ticks) {
        EXPECT_EQ(tick.input.down(Key::space), tick.start == 0s);
        EXPECT_EQ(tick.input.pressed(Key::d), tick.start == 0s);
        EXPECT_LT(glm::distance(tick.input.arrows(), glm::normalize(glm::vec2(1))), 1e-6F);
    }
}

TEST_F(LoopTest, AReplayHoldsKeysAndSticks) {
    loop.replay_writer.emplace("Test", "probe", "1", loop.get_size(), Parameters());
    const Sticks sticks = Gamepad::convert_axes({0.1F, -0.1F, 0, -0.6F, -1, 1});
    EXPECT_EQ(sticks.left, glm::vec2()) << "within the dead zone";
    EXPECT_NEAR(sticks.right.y, -0.5F, 1e-6F);
    EXPECT_EQ(sticks.triggers, glm::vec2(0, 1));
    loop.press(Key::pad_a);
    loop.set_held_keys({Key::w}, sticks);
    loop.advance(1s);
    const test::TemporaryDirectory directory;
    save_replay(loop.replay_writer->get_replay(), directory / "run.replay");
    const Replay replay = load_replay(directory / "run.replay");
    ASSERT_EQ(replay.events.size(), 1U);
    EXPECT_EQ(replay.events[0].input, recorder.ticks[0].input);
}

TEST_F(LoopTest, AClickReachesOneTickWhetherAFrameHasNoneOrSeveral) {
    loop.advance(1ms);
    loop.click({1, 2});
    EXPECT_EQ(loop.advance(1ms), 0);
    EXPECT_EQ(loop.advance(1s, {.paused = true}), 0);
    EXPECT_EQ(loop.advance(100ms), 12);
    for (std::size_t i = 0; i < recorder.ticks.size(); ++i)
        EXPECT_EQ(recorder.ticks[i].input.clicks.size(), i == 1 ? 1U : 0U);
}

TEST_F(LoopTest, InputDuringAPauseIsDropped) {
    for (const Playback playback : {Playback{.paused = true}, Playback{.scale = 0}}) {
        loop.click({1, 2});
        loop.release({1, 2});
        loop.click({3, 4});
        loop.press(Key::a);
        loop.scroll(1);
        loop.advance(1s, playback);
        loop.release({3, 4});
        ASSERT_EQ(loop.advance(tick_length), 1);
        EXPECT_EQ(recorder.ticks.back().input, Input());
    }
}

TEST_F(LoopTest, AClickFromBeforeAPauseGetsItsRelease) {
    loop.click({1, 2});
    loop.advance(tick_length);
    loop.release({3, 4});
    loop.click({5, 6});
    loop.release({5, 6});
    loop.advance(1s, {.paused = true});
    loop.advance(tick_length);
    EXPECT_EQ(recorder.ticks.back().input, (Input{.releases = {{3, 4}}}));
}

TEST_F(LoopTest, ASingleStepGetsTheLastClickOfThePause) {
    loop.click({1, 2});
    loop.click({3, 4});
    loop.advance(1s, {.paused = true});
    loop.single_step();
    loop.single_step();
    EXPECT_EQ(recorder.ticks.at(0).input, (Input{.clicks = {{3, 4}}, .releases = {{3, 4}}}));
    EXPECT_EQ(recorder.ticks.at(1).input, Input());
}

TEST(Gamepad, MissingTriggersReadZero) {
    EXPECT_EQ(Gamepad::convert_axes({}).triggers, glm::vec2());
    EXPECT_EQ(Gamepad::convert_axes({0, 0, 0, 0, -0.5F, 0.5F}).triggers, glm::vec2(0.25F, 0.75F));
}

TEST(TickBudget, ShortensOnlyFramesWhoseTicksWouldExceedIt) {
    TickBudget budget;
    budget.record_ticks(100, 10ms);
    EXPECT_EQ(budget.limit_frames({1, 250ms, 250ms}, 10).length, 250ms);
    budget.record_ticks(100, 1s);
    EXPECT_NEAR(to_seconds(budget.limit_frames({1, 250ms, 250ms}, 10).length) * 10 * ticks_per_second, 5,
                0.01);
    budget.record_ticks(1, 1s);
    EXPECT_NEAR(to_seconds(budget.limit_frames({1, 250ms, 250ms}, 1).length) * ticks_per_second, 1, 0.01);
}

TEST_F(LoopTest, ThePointerMovesEvenlyFromTickToTickAtAnyRate) {
    for (const double rate : {30.0, 144.0, 240.0}) {
        const std::size_t first = recorder.ticks.size() + 4;
        for (int frame = 0; frame < 60; ++frame) {
            loop.set_pointer(glm::vec2(600 * (to_seconds(loop.get_time()) + 1 / rate), 0));
            loop.advance(from_seconds(1 / rate));
        }
        for (std::size_t i = first; i < recorder.ticks.size(); ++i)
            ASSERT_NEAR(recorder.ticks[i].input.pointer->x, 5.0 * static_cast<double>(i), 0.01) << rate;
    }
}

TEST_F(LoopTest, APointerAtRestAddsNothingToTheReplay) {
    loop.replay_writer.emplace("Test", "a", "1", loop.get_size(), Parameters());
    loop.set_pointer(glm::vec2(640, 360.1F));
    loop.run_until(5s, 59.94);
    EXPECT_EQ(loop.replay_writer->get_replay().events.size(), 1U);
}

TEST_F(LoopTest, AnOfflineClockDropsNothingAndStopsExactly) {
    loop.run_until(3500ms, 1);
    EXPECT_EQ(loop.get_time(), 3500ms);
    EXPECT_EQ(recorder.ticks.size(), 420U);
}

TEST(FramePacer, CatchUpIsLimitedTo250Milliseconds) {
    FramePacer pacer(0s);
    EXPECT_EQ(pacer.start_frame(20ms, 60).length, 20ms);
    EXPECT_EQ(pacer.start_frame(10s, 60).length, 250ms);
    pacer.skip_to(20s);
    EXPECT_EQ(pacer.start_frame(20s + 5ms, 60).length, 5ms);
}

TEST(FramePacer, HoldsTheRateWithoutVsync) {
    for (const auto& [display, simulated, expected] :
         {std::array{0, 0, 60}, {144, 0, 145}, {60, 30, 30}, {60, 240, 240}}) {
        FramePacer pacer(0s);
        pacer.simulated_rate = simulated;
        int frames = 0;
        // Every sleep overshoots by 0.2 ms.
        for (Duration now{}; now < 1s; now = pacer.get_next_start() + from_seconds(0.0002))
            frames += pacer.start_frame(now, display).count;
        EXPECT_NEAR(frames, expected, 1);
    }
}

TEST(FramePacer, ASimulatedRateAboveTheRealOneLosesNoTime) {
    FramePacer pacer(0s);
    pacer.simulated_rate = 144;
    Duration played{};
    for (Duration now = 20ms; now <= 1s; now += 20ms) {
        const FramePacer::Frames frames = pacer.start_frame(now, 60);
        EXPECT_EQ(frames.length * 144, 1s);
        played += frames.count * frames.length;
    }
    EXPECT_EQ(played, 1s);
}

TEST(FramePacer, ACapHoldsWhateverTheDisplay) {
    FramePacer pacer(0s);
    pacer.frame_cap = 90;
    int frames = 0;
    for (Duration now{}; now < 1s; now = pacer.get_next_start(), ++frames) pacer.start_frame(now, 240);
    EXPECT_NEAR(frames, 90, 1);
}

TEST(FramePacer, StepsAreEvenThoughTheProgramWakesUnevenlyEvenAfterAWeek) {
    for (const double rate : {5.0, 59.94, 60.0, 75.0, 144.0, 240.0}) {
        for (const Duration start : {Duration(), Duration(168h)}) {
            const Duration period = from_seconds(1 / rate);
            FramePacer pacer(start);
            Timeline timeline;
            timeline.jump_to(start);
            Random random("jitter");
            double drawn = 0;
            for (std::int64_t frame = 1, ticks = 0; frame < 1000; ++frame) {
                const Duration late = from_seconds(random.uniform(0, 0.2F) / rate);
                timeline.advance(pacer.start_frame(start + frame * period + late, 60).length);
                for (; timeline.is_tick_due(); ++ticks) timeline.take_tick();
                const double before =
                    std::exchange(drawn, static_cast<double>(ticks) + timeline.get_blend_factor());
                ASSERT_TRUE(frame < 200 || std::abs((drawn - before) * rate / 120 - 1) < 0.02)
                    << rate << " Hz, frame " << frame;
                ASSERT_LT(std::chrono::abs(timeline.get_time() - start - frame * period), period)
                    << "it does not drift";
            }
        }
    }
}

TEST(FramePacer, ADroppedFrameIsCaughtUpImmediatelyAndAStallLeavesNoBacklog) {
    FramePacer pacer(0s);
    Duration now{};
    const auto step_after = [&](Duration interval) { return pacer.start_frame(now += interval, 100).length; };
    for (int i = 0; i < 20; ++i) step_after(10ms);
    EXPECT_EQ(step_after(20ms), 20ms);
    EXPECT_EQ(step_after(10ms), 10ms);
    EXPECT_EQ(step_after(30s), 250ms);
    EXPECT_EQ(step_after(10ms), 10ms);
    for (int i = 0; i < 5; ++i) EXPECT_EQ(step_after(200ms), 200ms);
}

TEST(SceneManager, AChangeThatASceneRejectsIsReverted) {
    Game game{"Test"};
    auto&& group = game.parameters.group("a");
    const int& count = group.add("count", 1, {0, 9});
    game.scenes.push_back(
        {"a", "A", "", [](const SceneContext&) { return std::make_unique<RecordingScene>(); }});
    SceneManager scenes(game, {}, true);
    static_cast<RecordingScene&>(scenes.get_loop().get_scene()).on_change = [&] {
        if (count == 7) throw Error("not seven");
    };
    scenes.change_parameters([](Parameters& parameters) { parameters.set("a.count=3"); });
    EXPECT_THROW(scenes.change_parameters([](Parameters& parameters) { parameters.set("a.count=7"); }),
                 Error);
    EXPECT_EQ(count, 3);
}

}  // namespace
}  // namespace bulkkot
