#include <gmock/gmock.h>

#include "tests/support/colors.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/hdr_image.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using namespace test::colors;
using namespace std::chrono_literals;
using test::get_exception_message;
using testing::HasSubstr;

struct CameraAndTargets : testing::Test {
    test::RenderFixture fixture{{200, 160}};
    Picture flag = fixture.assets.atlas.add(
        generate_image({8, 8}, [](glm::ivec2 texel) { return texel.y < 4 ? red : green; }));
};

TEST_F(CameraAndTargets, CameraZoomMatchesAnEqualPixelRatio) {
    const auto create_world_drawer = [&](glm::vec2 shift) {
        return [this, shift](Canvas& canvas) {
            ParticleSystem system = test::create_particle_system(
                {{.rate = 300, .inherit = 1, .speed = {0, 40}, .gravity = {0, 30}, .size = {2}},
                 {.burst = 200, .speed = {0, 50}, .tangential = {80}, .floor = 10, .size = {2}}},
                {{.position = shift + glm::vec2(60, 50), .velocity = {20, 0}}});
            system.advance(500ms, 500ms);
            canvas.draw(system);
            canvas.draw(flag, {.position = shift + glm::vec2(10, 10), .rotation = 0.5F});
            canvas.box({shift + glm::vec2(20, 5), shift + glm::vec2(40, 25)}, 4, {});
            canvas.text("Far", {.position = shift + glm::vec2(5, 55)});
        };
    };
    fixture.draw(create_world_drawer({0, 0}), 500ms, 2);
    const Image expected = fixture.read_pixels();
    fixture.draw(
        [&](Canvas& canvas) {
            canvas.set_camera(Camera{{1074, -1984 + 40}, 2});
            create_world_drawer({1024, -1984})(canvas);
        },
        500ms);
    EXPECT_LT(test::count_differing_pixels(fixture.read_pixels(), expected, 8), 5);
    EXPECT_GT(test::count_differing_pixels(Image(expected.size(), {0, 0, 0, 255}), expected, 8), 3000);

    const Camera camera{{50, -20}, 4};
    EXPECT_EQ(camera.to_world({140, 80}, {200, 160}), glm::vec2(60, -20));
    EXPECT_EQ(camera.to_scene({60, -20}, {200, 160}), glm::vec2(140, 80));
}

TEST_F(CameraAndTargets, RenderTargetIsUprightStartsTransparentAndKeepsItsContents) {
    const RenderTarget inner({8, 8});
    const RenderTarget outer({40, 40}, Filter::nearest);
    const auto draw_outer = [&](Canvas& canvas) {
        canvas.set_background(rgb(0x0000FF));
        canvas.draw(outer.picture(), {.position = {100, 80}, .scale = glm::vec2(2)});
    };
    fixture.draw(draw_outer);
    EXPECT_EQ(test::count_pixels(fixture.read_pixels(), {0, 0, 255, 255}), 200 * 160);
    fixture.draw([&](Canvas& canvas) {
        canvas.draw_into(outer, [&](Canvas& middle) {
            middle.draw_into(inner, [&](Canvas& last) { last.draw(flag, {.position = {4, 4}}); });
            middle.draw(inner.picture(), {.position = {4, 4}});
        });
    });
    fixture.draw(draw_outer);
    const Image image = fixture.read_pixels();
    EXPECT_EQ((image[{62, 42}]), red);
    EXPECT_EQ((image[{62, 54}]), green);
    EXPECT_EQ(test::count_pixels(image, {0, 0, 255, 255}), 200 * 160 - 16 * 16);
}

TEST_F(CameraAndTargets, SpriteClipsFollowTheCanvasTime) {
    Image page({8, 4}, red);
    page.fill({{4, 0}, {8, 4}}, green);
    const Sprite sprite(
        {{page},
         {{.area = {{0, 0}, {4, 4}}, .size = {4, 4}}, {.area = {{4, 0}, {8, 4}}, .size = {4, 4}}},
         {{"blink", {0, 1}}, {"rest", {1}}}},
        fixture.assets.atlas);
    const auto get_drawn_pixel = [&](const auto& drawable, Duration time) {
        fixture.draw([&](Canvas& canvas) { canvas.draw(drawable, {.position = {10, 10}}); }, time);
        return fixture.read_pixels()[{10, 10}];
    };
    EXPECT_EQ(get_drawn_pixel(sprite, 50ms), red);
    EXPECT_EQ(get_drawn_pixel(sprite, 150ms), green);
    EXPECT_EQ(get_drawn_pixel(sprite["REST"], 50ms), green);
    EXPECT_THAT(get_exception_message([&] { sprite["blnk"]; }), HasSubstr("blink"));
    EXPECT_EQ(get_exception_message([&] { static_cast<void>(sprite.frame(2)); }),
              "Sprite::frame: the index 2 is out of range. It must be from 0 to 1.");
}

TEST_F(CameraAndTargets, InvalidArgumentsThrowDescriptiveErrors) {
    Canvas canvas(fixture.assets, {.size = {200, 160}, .time = 2s});
    EXPECT_THAT(get_exception_message([&] { canvas.set_camera(Camera{.zoom = 0}); }),
                HasSubstr("Canvas::set_camera: the zoom is 0"));
    EXPECT_THAT(get_exception_message([] {
                    RenderTarget({0, 5});
                }),
                HasSubstr("RenderTarget: the size is 0x5"));
    const RenderTarget target({4, 4});
    EXPECT_THAT(get_exception_message([&] {
                    canvas.draw_into(target, [&](Canvas& inner) { inner.draw(target.picture(), {}); });
                }),
                HasSubstr("drawn into itself"));
    EXPECT_THAT(get_exception_message([&] { canvas.draw(test::create_particle_system({{.rate = 5}})); }),
                HasSubstr("never been advanced"));
}

}  // namespace
}  // namespace bulkkot
