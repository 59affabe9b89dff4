#include <gmock/gmock.h>
#include <bulkkot/bulkkot.hpp>
#include <bulkkot/opengl.hpp>

#include "io/settings.hpp"
#include "tests/stress/scoped_environment_variable.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/hdr_image.hpp"
#include "tests/support/temporary_directory.hpp"

// Calls the public API with zero, negative, huge and non-finite arguments. Under the sanitizers, an overflow
// or an out-of-range conversion also fails.

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

constexpr std::array<float, 9> extreme_numbers{0, -1, 1e-38F, 9e8F, -9e8F, 3e38F, -3e38F, INFINITY, NAN};

struct PublicApi : testing::Test {
    test::RenderFixture fixture{test::hdr_image_size};
    Picture picture = fixture.assets.atlas.add(Image({16, 16}, Pixel(255)));

    /// `call` may throw Error, but must not affect the next frame.
    void test_extreme_numbers(const char* name, const std::function<void(Canvas&, float)>& call) {
        const auto draw_reference = [&](Canvas& canvas) { canvas.draw(picture, {.position = {20, 20}}); };
        for (const float number : extreme_numbers) {
            SCOPED_TRACE(testing::Message() << name << " " << number);
            try {
                fixture.draw(
                    [&](Canvas& canvas) {
                        canvas.set_particle_limit({.particles = 1e4, .work = 1e6});
                        call(canvas, number);
                    },
                    100ms);
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::ContainsRegex("^(Canvas|ParticleSystem|Animator)"));
            }
            fixture.draw(draw_reference);
            EXPECT_EQ(test::count_pixels(fixture.read_pixels(), Pixel(255)), 16 * 16);
        }
    }

    static void draw_particles(
        Canvas& canvas, const Play& play,
        const std::function<void(ParticleSystem&, PlayId)>& modify = [](auto&, auto) {}) {
        ParticleSystem system({{{.rate = 500,
                                 .burst = 50,
                                 .spacing = 2,
                                 .inherit = 1,
                                 .speed = {0, 50},
                                 .size = {2},
                                 .recolor = true}}});
        const PlayId id = system.play(play);
        system.advance(0ms, 50ms);
        modify(system, id);
        system.advance(50ms, 100ms);
        canvas.draw(system);
    }

    void draw_everything(Canvas& canvas) const {
        canvas.draw(picture, {});
        canvas.disc({9, 9}, 5, {});
        canvas.text("Hi", {});
        draw_particles(canvas, {});
    }
};

TEST_F(PublicApi, PicturesShapesAndTextHandleExtremeNumbers) {
    test_extreme_numbers("position", [&](Canvas& canvas, float value) {
        canvas.draw(picture, {.position = {value, value}});
    });
    test_extreme_numbers("scale", [&](Canvas& canvas, float value) {
        for (int i = 0; i < 3; ++i) canvas.draw(picture, {.scale = {value, 50}});
    });
    test_extreme_numbers("style", [&](Canvas& canvas, float value) {
        canvas.draw(picture, {.rotation = value, .tint = Color(value)});
    });
    test_extreme_numbers("line", [&](Canvas& canvas, float value) {
        canvas.line({value, 0}, {5, value}, value, {Color(value)});
    });
    test_extreme_numbers("box", [&](Canvas& canvas, float value) {
        canvas.box({{0, 0}, {50, value}}, value, {});
    });
    test_extreme_numbers("text size", [&](Canvas& canvas, float value) {
        canvas.text("a\xFF\n", {.size = value, .max_width = canvas.text_width("a", value)});
    });
    test_extreme_numbers("text position", [&](Canvas& canvas, float value) {
        canvas.text(
            "ab",
            {.position = {value, value}, .anchor = {value, value}, .max_width = value, .rotation = value});
    });
}

TEST_F(PublicApi, CanvasSettingsHandleExtremeNumbers) {
    const auto test_canvas_setting = [&](const char* name, const auto& apply_setting) {
        test_extreme_numbers(name, [&](Canvas& canvas, float value) {
            apply_setting(canvas, value);
            draw_everything(canvas);
        });
    };
    test_canvas_setting("zoom",
                        [](Canvas& canvas, float value) { canvas.set_camera(Camera{.zoom = value}); });
    test_canvas_setting("centre", [](Canvas& canvas, float value) {
        canvas.set_camera(Camera{{value, 0}, 1e6F});
    });
    test_canvas_setting("fit", [](Canvas& canvas, float value) { canvas.fit({value, value}); });
    test_canvas_setting("bloom", [](Canvas& canvas, float value) { canvas.set_bloom(value); });
    test_canvas_setting("background",
                        [](Canvas& canvas, float value) { canvas.set_background(Color(value)); });
    test_canvas_setting("limit", [](Canvas& canvas, float value) {
        canvas.set_particle_limit({value, value});
    });
}

TEST_F(PublicApi, PlaysHandleExtremeNumbers) {
    test_extreme_numbers("position", [](Canvas& canvas, float value) {
        draw_particles(canvas, {.position = {value, -value}});
    });
    test_extreme_numbers("velocity", [](Canvas& canvas, float value) {
        draw_particles(canvas, {.velocity = {value, value}, .rotation = value});
    });
    test_extreme_numbers("scale",
                         [](Canvas& canvas, float value) { draw_particles(canvas, {.scale = value}); });
    test_extreme_numbers(
        "color", [](Canvas& canvas, float value) { draw_particles(canvas, {.color = glm::vec3(value)}); });
    test_extreme_numbers("start", [](Canvas& canvas, float value) {
        draw_particles(
            canvas, {.start = from_seconds(value), .lasts = value < 0 ? Duration::min() : Duration::max()});
    });
    test_extreme_numbers("move", [](Canvas& canvas, float value) {
        draw_particles(canvas, {}, [&](ParticleSystem& system, PlayId id) {
            system.move(id, {value, value});
        });
    });
    test_extreme_numbers("flow", [](Canvas& canvas, float value) {
        draw_particles(canvas, {}, [&](ParticleSystem& system, PlayId id) { system.set_flow(id, value); });
    });
    test_extreme_numbers("time", [](Canvas& canvas, float value) {
        draw_particles(canvas, {},
                       [&](ParticleSystem& system, PlayId) { system.advance(0s, from_seconds(value)); });
    });
}

TEST_F(PublicApi, SheetsAndAnimationsRejectInvalidArguments) {
    Sheet sheet{{Image({4, 4})},
                {{.area = {{0, 0}, {4, 4}}, .size = {4, 4}, .duration = 600s}},
                {{"long", std::vector<std::size_t>(1000), {}, 65'535}}};
    EXPECT_FALSE(Animation(sheet, sheet.clips[0]).get_duration()) << "the duration would overflow the clock";
    test_extreme_numbers("speed", [&](Canvas&, float value) {
        Animator(Animation(sheet, sheet.clips[0])).advance(1s, value);
    });
    sheet.frames[0].page = 1;
    EXPECT_THROW(Sprite(sheet, fixture.assets.atlas), Error);
    EXPECT_THROW(slice_image(Image(), "none"), Error);
    EXPECT_THROW(Image({60'000, 60'000}), Error);
    EXPECT_THROW(Random("1").next_below(0), Error);
}

TEST(ParameterDeclaration, ValidNamesRoundTripAndInvalidOnesThrow) {
    Parameters parameters;
    Parameters::Group game = parameters.group("game");
    const float& height = game.add("점프 height", 0.1F, {.min = 0.1F, .max = 0.7F, .help = "Two\nlines."});
    const std::string& level = game.add("Level", std::string("Easy"), {.choices = {"Easy", "Hard"}});
    parameters.set("game.점프 height=0.7");
    parameters.set("game.level=hard");
    const test::TemporaryDirectory directory;
    save_settings(parameters, directory / "settings.toml");
    parameters.reset();
    load_settings(parameters, directory / "settings.toml");
    EXPECT_EQ(height, 0.7F);
    EXPECT_EQ(level, "Hard");

    EXPECT_THROW(game.add("LEVEL", 0, {}), Error);
    EXPECT_THROW(game.add("a=b", 0, {}), Error);
    EXPECT_THROW(game.add("wide", 0, {.max = 2e9}), Error);
    EXPECT_THROW(game.add("endless", 0.0F, {.max = INFINITY}), Error);
}

TEST(DebugOutput, OpenGlErrorAborts) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const test::ScopedEnvironmentVariable debug_variable("BULKKOT_DEBUG_OPENGL", "1");
    const auto make_invalid_call = [] {
        const HeadlessContext context;
        glEnable(GL_RGBA);
    };
    EXPECT_DEATH(make_invalid_call(), "OpenGL debug message: GL_INVALID_ENUM");
}

}  // namespace
}  // namespace bulkkot
