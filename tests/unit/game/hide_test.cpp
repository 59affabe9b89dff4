#include <gmock/gmock.h>

#include "game/hide/best_score.hpp"
#include "game/hide/hide_bot.hpp"
#include "tests/support/temporary_directory.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Duration;
using Phase = HideGameState::Phase;

struct Hide : testing::Test {
    bulkkot::Parameters parameters;
    HideTuning tuning{parameters.group("hide")};
    Playfield field{{940, 720}, 1};
    HideGameState state{tuning, "1", field};

    void advance_time(Duration time, std::optional<glm::vec2> pointer = glm::vec2(0)) {
        for (; time > Duration(); time -= bulkkot::tick_length) state.tick(field, pointer, {});
    }
    void click(glm::vec2 position) { state.tick(field, position, std::span(&position, 1)); }
    void win_round() {
        click(state.get_runners().front().position);
        advance_time(HideGameState::catch_duration);
    }
};

TEST_F(Hide, TimerStartsOnPointerInputAndExpires) {
    advance_time(40s, {});
    EXPECT_EQ(state.get_time_left(), 30s);
    advance_time(29s);
    EXPECT_EQ(state.get_phase(), Phase::seeking);
    advance_time(1s);
    EXPECT_EQ(state.get_phase(), Phase::over);
}

TEST_F(Hide, CatchAddsScoreAndTimeAndIncreasesDifficulty) {
    advance_time(20s);
    const RoundSettings first = state.get_round_settings();
    win_round();
    EXPECT_EQ(state.get_score(), 100);
    EXPECT_NEAR(bulkkot::to_seconds(state.get_time_left()), 18, 0.02);
    EXPECT_EQ(state.get_runners().size(), 2U);
    EXPECT_LT(state.get_round_settings().light_radius, first.light_radius);
    EXPECT_GT(state.get_round_settings().speed, first.speed);
    EXPECT_GT(RoundSettings(9, tuning).decoy_similarity, RoundSettings(3, tuning).decoy_similarity);
    win_round();
    EXPECT_EQ(state.get_score(), 100 + 2 * 200) << "speed bonus times streak";
}

TEST_F(Hide, ClickOnBadgeCountsAsCatch) {
    click(state.get_runners().front().position - glm::vec2(0, 42 + Playfield::badge_offset + 10));
    EXPECT_EQ(state.get_phase(), Phase::caught);
}

TEST_F(Hide, WrongClickSubtractsTimeAndResetsStreak) {
    win_round();
    ASSERT_GT(glm::distance(state.get_runners()[0].position, state.get_runners()[1].position), 60);
    click(state.get_runners()[1].position);
    EXPECT_NEAR(bulkkot::to_seconds(state.get_time_left()), 27, 0.03);
    EXPECT_EQ(state.get_streak(), 1);
    EXPECT_EQ(state.get_runners().size(), 1U) << "the decoy is removed";
    click({-500, 0});
    EXPECT_NEAR(bulkkot::to_seconds(state.get_time_left()), 26, 0.04);
}

TEST_F(Hide, ClickDuringRestartDelayIsIgnored) {
    win_round();
    advance_time(30s);
    click({});
    EXPECT_GT(state.get_score(), 0);
    advance_time(1s);
    click({});
    EXPECT_EQ(std::tuple(state.get_phase(), state.get_score(), state.get_round_number()),
              std::tuple(Phase::seeking, 0, 1));
}

TEST_F(Hide, BotGameEndsWithinMinutes) {
    for (HideBot bot; state.get_phase() != Phase::over && state.get_time() < 10min;)
        bot.play_tick(state, field);
    EXPECT_THAT(bulkkot::to_seconds(state.get_time()), testing::AllOf(testing::Gt(90), testing::Lt(400)));
}

TEST(BestScore, PersistsAndNeverDecreases) {
    const test::TemporaryDirectory directory;
    BestScore one(directory / "new/hide.toml");
    BestScore other(directory / "new/hide.toml");
    other.record(0);
    EXPECT_TRUE(is_empty(directory.get_path()));
    one.record(900);
    other.record(500);
    BestScore later(directory / "new/hide.toml");
    later.record(0);
    EXPECT_EQ(later.get_value(), 900);
}

TEST(BestScore, LoadsVersionOneAndDoesNotOverwriteNewerVersion) {
    BestScore sample(SOURCE_DIR "/tests/data/samples/hide-v1.toml");
    sample.record(0);
    EXPECT_EQ(sample.get_value(), 12340);

    const test::TemporaryDirectory directory;
    BestScore newer(directory.create_file("hide.toml", "version = 2\nbest = 5"));
    EXPECT_THAT(test::get_exception_message([&] { newer.record(0); }), testing::HasSubstr("hide.toml"));
    newer.record(70);
    EXPECT_EQ(newer.get_value(), 70);
    EXPECT_EQ(test::read_contents(directory / "hide.toml"), "version = 2\nbest = 5");
}

}  // namespace
}  // namespace game
