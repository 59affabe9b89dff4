#include <gtest/gtest.h>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/image/image_file.hpp"
#include "game/game.hpp"
#include "game/hide/hide_game_state.hpp"
#include "game/ladder/board.hpp"
#include "io/settings.hpp"
#include "runtime/scene_manager.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/render_fixture.hpp"
#include "tests/support/temporary_directory.hpp"
#include "tests/support/test_character.hpp"
#include "window/frame_pacer.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Image;
using bulkkot::SceneManager;

constexpr glm::ivec2 size{480, 360};

/// Returns the board that the ladder scene generates for seed 1.
Board create_default_board() {
    return {{{generate_player_names(6), {}}, "1"}, false};
}

void click_player(SceneManager& scenes, int player) {
    const LadderLayout layout = create_default_board().get_layout(size);
    const glm::vec2 position(layout.projection({player, 0}).x, layout.players.area.get_center().y);
    scenes.get_loop().click(position);
    scenes.get_loop().release(position);
}

struct GameFixture {
    test::RenderFixture fixture{size};
    bulkkot::Game game = create_game();
    bulkkot::DrawStats stats;

    SceneManager open(const std::string& scene, const std::string& seed = "1", bool interactive = false) {
        return {game, {.scene = scene, .seed = seed, .size = size}, interactive};
    }

    Image render_frame(SceneManager& scenes, bulkkot::Duration elapsed = {}) {
        scenes.run_frame({elapsed, bulkkot::from_seconds(1.0 / 60)}, [&](const bulkkot::CommandList& list) {
            stats = fixture.renderer.draw(list, fixture.target.get_surface());
        });
        return fixture.read_pixels();
    }

    Image render_at(const std::string& scene, bulkkot::Duration time, const std::string& seed = "1") {
        SceneManager scenes = open(scene, seed);
        return render_frame(scenes, time);
    }
};

struct EachScene : GameFixture, testing::TestWithParam<std::string> {
    /// Counts the pixels that the particles, sprites or text add to the background.
    int count_subject_pixels(SceneManager& scenes) {
        const Image full_image = render_frame(scenes);
        bulkkot::CommandList background = scenes.draw();
        if (GetParam() == "fireworks") {
            std::erase_if(background.commands, [](const bulkkot::DrawCommand& command) {
                return std::holds_alternative<bulkkot::ParticleGeometry>(command.geometry);
            });
        } else {
            std::erase_if(std::get<bulkkot::QuadGeometry>(background.commands.at(0).geometry).quads,
                          [](const bulkkot::Quad& quad) { return quad.radius == bulkkot::Quad::no_radius; });
        }
        fixture.renderer.draw(background, fixture.target.get_surface());
        return test::count_differing_pixels(full_image, fixture.read_pixels(), 12);
    }
};

TEST_P(EachScene, MatchesItsGoldenImageAndDependsOnTimeAndSeed) {
    EXPECT_TRUE(test::matches_golden(render_at(GetParam(), 3500ms), GetParam()));
    EXPECT_GT(test::count_differing_pixels(render_at(GetParam(), 3500ms), render_at(GetParam(), 3600ms), 12),
              40);
    EXPECT_GT(
        test::count_differing_pixels(render_at(GetParam(), 3500ms), render_at(GetParam(), 3500ms, "2"), 12),
        40);
}

TEST_P(EachScene, IsTheSameAtEveryRateWithClicksAndEveryFrameDrawn) {
    const auto play_at = [&](double rate) {
        SceneManager scenes = open(GetParam(), "1", true);
        const auto play_until = [&](bulkkot::Duration end) {
            while (scenes.get_loop().get_time() < end) {
                scenes.run_frame(
                    {std::min(end - scenes.get_loop().get_time(), bulkkot::from_seconds(1 / rate))},
                    [](const auto&) {});
            }
        };
        play_until(500ms);
        click_player(scenes, 2);
        play_until(1103ms);
        return render_frame(scenes);
    };
    const Image expected = play_at(60);
    for (const double rate : {7.0, 30.0, 59.94, 144.0, 240.0})
        EXPECT_EQ(test::count_differing_pixels(play_at(rate), expected), 0) << rate;
}

TEST_P(EachScene, AReplayOfAJitteryRunWithAStallGivesTheSameImageAtEveryRate) {
    SceneManager live = open(GetParam(), "1", true);
    bulkkot::FramePacer pacer({});
    bulkkot::Random random("run");
    bulkkot::Duration now{};
    for (int frame = 0; frame < 90; ++frame) {
        const glm::vec2 pointer{random.uniform(0, size.x), random.uniform(0, size.y)};
        live.get_loop().set_pointer(frame < 80 ? std::optional(pointer) : std::nullopt);
        if (frame % 25 == 5) click_player(live, frame / 25);
        if (frame == 40) {
            live.change_parameters([](bulkkot::Parameters& all) {
                for (const char* change :
                     {"fireworks.speed=170", "wander.count=9", "hide.speed=300", "ladder.trace_speed=99"})
                    all.set(change);
            });
        }
        now += frame == 60 ? 5s : bulkkot::from_seconds(random.uniform(0.002F, 0.03F));
        live.get_loop().advance(pacer.start_frame(now, 60).length);
    }
    const Image expected = render_frame(live);
    const test::TemporaryDirectory directory;
    save_replay(live.get_loop().replay_writer->get_replay(), directory / "run.replay");
    game.parameters.reset();
    for (const double rate : {5.0, 59.94, 75.0, 240.0}) {
        SceneManager replayed = open(directory / "run.replay", "another seed");
        replayed.get_loop().run_until(live.get_loop().get_time(), rate);
        EXPECT_EQ(test::count_differing_pixels(render_frame(replayed), expected, 1), 0) << rate;
    }
}

TEST_P(EachScene, DrawsSomethingAtBothEndsOfEverySlider) {
    for (bulkkot::Parameter& parameter : game.parameters) {
        if (parameter.group != GetParam() || std::holds_alternative<std::filesystem::path>(parameter.value) ||
            std::holds_alternative<std::string>(parameter.value))
            continue;
        for (const double end : {parameter.info.min, parameter.info.max}) {
            parameter.assign(bulkkot::format_number(end));
            SceneManager scenes = open(GetParam());
            scenes.get_loop().click({240, 150});
            scenes.get_loop().run_until(GetParam() == "fireworks" ? 1700ms : 100ms, 60);
            EXPECT_GT(count_subject_pixels(scenes), 30) << parameter.get_key() << "=" << end;
        }
        game.parameters.reset();
    }
}

TEST_P(EachScene, SurvivesAWindowOfOnePixel) {
    SceneManager scenes = open(GetParam());
    scenes.get_loop().resize({1, 1});
    scenes.get_loop().click({0, 0});
    scenes.get_loop().run_until(2s, 60);
    render_frame(scenes);
    scenes.get_loop().resize(size);
    scenes.get_loop().run_until(6s, 60);
    EXPECT_GT(count_subject_pixels(scenes), 200);
}

INSTANTIATE_TEST_SUITE_P(, EachScene, testing::Values("fireworks", "wander", "hide", "ladder"),
                         [](const auto& test) { return test.param; });

struct Scenes : GameFixture, testing::Test {};

TEST_F(Scenes, ACrowdAndALadderAreOneDrawCallEach) {
    fixture.use_hardware_paths();
    game.parameters.set("wander.count=100000");
    for (const char* scene : {"wander", "ladder"}) {
        render_at(scene, 50ms);
        EXPECT_EQ(stats.draw_calls, 1) << scene;
    }
}

TEST_F(Scenes, OnlyAWindowThinsACrowdThatIsTooCostlyToDraw) {
    for (const char* setting : {"wander.count=100000", "wander.scale=4", "wander.fit_crowd=false"})
        game.parameters.set(setting);
    for (const bool interactive : {false, true}) {
        SceneManager scenes = open("wander", "1", interactive);
        scenes.get_loop().max_fill_cost = 3e8;
        const std::size_t quad_count =
            std::get<bulkkot::QuadGeometry>(scenes.draw().commands.at(0).geometry).quads.size();
        EXPECT_TRUE(interactive ? quad_count < 2000 : quad_count >= 100'000) << quad_count;
        EXPECT_EQ(scenes.get_loop().get_scene().get_status().contains("not drawn"), interactive);
    }
}

TEST_F(Scenes, TheRunnerIsMirroredWithoutJumping) {
    game.parameters.set("wander.pose_rate=0");
    SceneManager scenes = open("wander");
    std::optional<bulkkot::Quad> last;
    int flips = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        scenes.get_loop().advance(bulkkot::from_seconds(1.0 / 240));
        const bulkkot::Quad quad =
            std::get<bulkkot::QuadGeometry>(scenes.draw().commands.back().geometry).quads.back();
        if (last && quad.x_axis.x * last->x_axis.x < 0) {
            ++flips;
            // The pivot is near the middle of the pose, which is 128 px wide.
            ASSERT_LT(glm::distance(quad.origin + quad.x_axis / 2.0F, last->origin + last->x_axis / 2.0F),
                      20);
        } else if (last) {
            const glm::vec2 moved = quad.origin - last->origin;
            ASSERT_NEAR(glm::length(moved), 300.0 / 240, 0.01);
            ASSERT_TRUE(std::abs(moved.x) < 0.1F || (quad.x_axis.x < 0) == (moved.x < 0));
        }
        last = quad;
    }
    EXPECT_GT(flips, 2);
}

TEST_F(Scenes, TheRunnerShowsOnlyInTheLightAndACatchLaunchesFireworks) {
    constexpr bulkkot::Pixel fur{0xF5, 0x86, 0x34, 255};
    game.parameters.set("hide.speed=0");
    SceneManager scenes = open("hide", "1", true);
    const glm::vec2 runner = Playfield(size, 1).bounds.get_center();
    const auto fur_with_torch_at = [&](glm::vec2 pointer) {
        scenes.get_loop().set_pointer(pointer);
        scenes.get_loop().advance(100ms);
        scenes.get_loop().advance(100ms);
        return size.x * size.y - test::count_differing_pixels(render_frame(scenes), Image(size, fur), 110);
    };
    const int in_the_dark = fur_with_torch_at({0, 0});
    EXPECT_GT(fur_with_torch_at(runner), in_the_dark + 300);
    EXPECT_EQ(stats.live_particles, 0);
    scenes.get_loop().click(runner);
    fur_with_torch_at(runner);
    EXPECT_GT(stats.live_particles, 400);
}

TEST_F(Scenes, TheViewerShowsASheetWithItsSlices) {
    const test::TemporaryDirectory directory;
    save_png(test::create_irregular_sheet(test::create_run_frames(8, {.has_projectile = true}), 4, 1),
             directory / "hero.png");
    EXPECT_TRUE(test::matches_golden(render_at(directory / "hero.png", 350ms), "sheet"));
}

TEST_F(Scenes, AClickTracesARedPathFivePixelsWideToTheResult) {
    constexpr bulkkot::Pixel red{0xF0, 0x18, 0x18, 255};
    SceneManager scenes = open("ladder", "1", true);
    SceneManager other = open("ladder", "2", true);
    EXPECT_EQ(test::count_differing_pixels(render_frame(scenes), render_frame(other)), 0)
        << "the cover hides the rungs";
    EXPECT_TRUE(scenes.get_loop().get_scene().is_seed_hidden());

    click_player(scenes, 3);
    scenes.get_loop().run_until(9s, 60);
    const Image image = render_frame(scenes);
    const Board board = create_default_board();
    const LadderLayout layout = board.get_layout(size);
    for (const auto [row, from, to] : board.get_draw().get_route(3))
        EXPECT_EQ(image[layout.projection(glm::vec2(from + to, 2 * row) / 2.0F)], red);
    const glm::ivec2 above_result(layout.projection({board.get_draw().get_end_column(3), 0}).x,
                                  layout.rails.max.y - 5);
    EXPECT_EQ(test::count_pixels(
                  crop_image(image, {above_result - glm::ivec2(9, 0), above_result + glm::ivec2(9, 1)}), red),
              5);
    EXPECT_FALSE(scenes.get_loop().get_scene().is_seed_hidden());
}

TEST_F(Scenes, SeekingTheShowMatchesPlayingIt) {
    SceneManager played = open("fireworks");
    for (const bulkkot::Duration time : {0ms, 4321ms, 61'000ms, 131'500ms}) {
        played.get_loop().run_until(time, 60);
        SceneManager jumped = open("fireworks");
        ASSERT_TRUE(jumped.get_loop().seek(time));
        EXPECT_EQ(test::count_differing_pixels(render_frame(jumped), render_frame(played), 2), 0)
            << bulkkot::to_seconds(time);
    }
}

TEST_F(Scenes, ASliderChangesLiveParticlesEvenWhilePaused) {
    SceneManager scenes = open("fireworks");
    const Image before = render_frame(scenes);
    scenes.change_parameters([](bulkkot::Parameters& parameters) { parameters.set("fireworks.speed=150"); });
    EXPECT_GT(test::count_differing_pixels(render_frame(scenes), before, 30), 1000);
}

// Do not regenerate the sample: every later release must open it.
TEST_F(Scenes, AReplayOfVersionOneOpensAndAnInvalidOneIsReported) {
    const std::string sample = SOURCE_DIR "/tests/data/samples/run-v1.replay";
    EXPECT_TRUE(test::matches_golden(render_at(sample, 5s), "replay"));
    const test::TemporaryDirectory directory;
    std::string text = test::read_contents(sample);
    const auto failure = [&](const std::string& bytes) {
        return test::get_exception_message([&] { open(directory.create_file("bad.replay", bytes)); });
    };
    EXPECT_NE(failure(text.substr(0, 200)).find("bad.replay: the replay is truncated or invalid"),
              std::string::npos);
    EXPECT_NE(failure(text.replace(11, 1, "2")).find("bad.replay: the file has format version 2"),
              std::string::npos);
}

// Do not regenerate the sample: every later release must open it.
TEST_F(Scenes, SettingsOfVersionOneLoadCompletely) {
    load_settings(game.parameters, SOURCE_DIR "/tests/data/samples/settings-v1.toml");
    const auto value = [&](const char* key) { return bulkkot::format_value(game.parameters.at(key).value); };
    EXPECT_EQ(value("fireworks.sparks"), "12345");
    EXPECT_EQ(value("wander.turn_rate"), "6.5");
    EXPECT_EQ(value("wander.fit_crowd"), "false");
    EXPECT_EQ(value("ladder.players"), "9");
}

}  // namespace
}  // namespace game
