#include "tools/offline.hpp"

#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/tools/baker.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

struct DrawOnlyScene : Scene {
    using DrawFunction = std::function<void(Canvas&, RenderTarget& front, RenderTarget& back)>;

    DrawOnlyScene(DrawFunction function, bool seeks) : draw_function(std::move(function)), can_seek(seeks) {}

    void update(const Tick& /*tick*/) override {}
    bool seek(Duration /*time*/) override { return can_seek; }
    void draw(Canvas& canvas) const override { draw_function(canvas, front, back); }

    DrawFunction draw_function;
    bool can_seek;
    mutable RenderTarget front{{200, 16}};
    mutable RenderTarget back{{200, 16}};
};

struct OfflineOutput : testing::Test {
    test::TemporaryDirectory directory;
    Game game;
    PlayOptions options{.seed = "1", .size = {200, 16}};

    static void ignore_progress(double /*fraction*/) {}
    static void draw_moving_disc(Canvas& canvas) {
        canvas.disc({20 + 150 * to_seconds(canvas.time()), 8}, 4, {});
    }

    void set_scene(const DrawOnlyScene::DrawFunction& draw, bool can_seek = false) {
        const auto open = [=](const SceneContext&) {
            return std::make_unique<DrawOnlyScene>(draw, can_seek);
        };
        game.scenes = {{"scene", "Scene", "", open}};
    }

    Image render_at(Duration time, double rate = 60) {
        return render_image(game, options, {time, rate}, ignore_progress);
    }

    void record_frames(Duration from, Duration to, double rate) {
        render_video(game, options, {directory / "%d.png", from, to, rate}, ignore_progress);
    }

    void expect_same_image_at_any_rate_and_start() {
        const Image expected = render_at(1s);
        EXPECT_GT((expected[{140, 8}].r), 100) << "the trail";
        for (const int rate : {7, 60, 144}) {
            EXPECT_TRUE(render_at(1s, rate) == expected) << rate;
            for (const Duration from : {0ms, 900ms}) {
                record_frames(from, 1001ms, rate);
                EXPECT_TRUE(load_image(directory / (std::to_string(rate) + ".png")) == expected) << rate;
            }
        }
        EXPECT_TRUE(load_image(directory / "135.png") == render_at(from_seconds(135.0 / 144)));
    }

    static Sheet bake_effect(const Effect& effect, const BakeOptions& bake_options) {
        return bake_effect_to_sheet(effect, "clip", bake_options, ignore_progress);
    }
};

TEST_F(OfflineOutput, ATargetThatIsNeverClearedDependsOnlyOnTheTime) {
    for (const bool can_seek : {false, true}) {
        set_scene(
            [](Canvas& canvas, RenderTarget& front, RenderTarget&) {
                canvas.draw_into(front, [](Canvas& inner) {
                    inner.set_background({});
                    draw_moving_disc(inner);
                });
                canvas.draw(front.picture(), {.position = {100, 8}});
            },
            can_seek);
        expect_same_image_at_any_rate_and_start();
    }
}

TEST_F(OfflineOutput, PingPongTargetsDependOnlyOnTheTime) {
    set_scene([](Canvas& canvas, RenderTarget& front, RenderTarget& back) {
        canvas.draw_into(back, [&](Canvas& inner) {
            inner.draw(front.picture(), {.position = {100, 8}, .tint = {1, 1, 1, 0.97F}});
            draw_moving_disc(inner);
        });
        std::swap(front, back);
        canvas.draw(front.picture(), {.position = {100, 8}});
    });
    expect_same_image_at_any_rate_and_start();
}

TEST_F(OfflineOutput, FramesWithNoBackgroundDependOnlyOnTheTime) {
    set_scene([](Canvas& canvas, RenderTarget&, RenderTarget&) {
        canvas.set_background({});
        draw_moving_disc(canvas);
    });
    expect_same_image_at_any_rate_and_start();
}

TEST_F(OfflineOutput, ATargetKeepsAnEarlierFrameAndOtherDrawingHasTheExactTime) {
    set_scene([](Canvas& canvas, RenderTarget& front, RenderTarget&) {
        if (canvas.time() <= 200ms) canvas.draw_into(front, draw_moving_disc);
        canvas.draw(front.picture(), {.position = {100, 8}});
        draw_moving_disc(canvas);
    });
    const Image image = render_at(1015ms);
    EXPECT_EQ((image[{50, 8}].r), 255);
    EXPECT_EQ((image[{40, 8}].r), 0);
    EXPECT_GT((image[{175, 8}].r), 128) << "the disc is at 172.25, and not at 170";
}

TEST_F(OfflineOutput, AVideoOverTheParticleLimitIsRejectedBeforeItsFirstFrame) {
    const auto system = std::make_shared<ParticleSystem>(Effect{{{.burst = 100, .delay = 2}}});
    system->play({.position = {100, 8}});
    system->advance({}, 3s);
    set_scene(
        [system](Canvas& canvas, RenderTarget& front, RenderTarget&) {
            canvas.draw_into(front, [&](Canvas& inner) {
                inner.set_particle_limit({.particles = 10});
                inner.draw(*system);
            });
        },
        true);
    EXPECT_THAT(test::get_exception_message([&] { record_frames({}, 3s, 10); }),
                testing::HasSubstr("the frame at 2 s is over the particle limit"));
    EXPECT_TRUE(is_empty(directory.get_path()));
}

TEST_F(OfflineOutput, ADefaultBakeLowersItsRateAndNotItsSize) {
    const Sheet sheet = bake_effect({{{.burst = 1, .offset = {3000, 0}, .size = {1500}}}}, {"1"});
    EXPECT_EQ(sheet.scale, 1);
    EXPECT_EQ(sheet.pages.size(), 1U);
    EXPECT_EQ(sheet.frames.size(), 20U);
    const glm::ivec2 disc_size = find_content_bounds(sheet, sheet.frames[0]).size();
    EXPECT_NEAR(disc_size.x, 1500, 10);
    EXPECT_NEAR(disc_size.y, 1500, 10);
}

TEST_F(OfflineOutput, ABakedMultiplyOrSubtractBlendMatchesTheEffectOverWhite) {
    const EffectImage square{std::make_shared<const Image>(glm::ivec2(4), Pixel(255))};
    for (const auto& [blend, expected] : {std::pair(Blend::multiply, glm::ivec3(255, 191, 127)),
                                          {Blend::subtract, glm::ivec3(127, 191, 255)}}) {
        const Effect effect{
            {{.burst = 1, .size = {16}, .color = {{1, 0.5, 0, 0.5}}, .texture = square, .blend = blend}}};
        const Sheet sheet = bake_effect(effect, {.seed = "1", .rate = 1, .size = glm::ivec2(32)});
        const Image image = premultiply_alpha(sheet.pages.at(0));
        const glm::ivec4 center = image[{16, 16}];
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(center[channel] + 255 - center.a, expected[channel], 2) << channel;
        EXPECT_EQ((image[{1, 1}].a), 0);
    }
}

}  // namespace
}  // namespace bulkkot
