#include <gtest/gtest.h>

#include "bulkkot/core/error.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "gl/object.hpp"
#include "tests/support/colors.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/render_fixture.hpp"

namespace bulkkot {
namespace {

using namespace test::colors;

static_assert(!std::is_copy_constructible_v<gl::Buffer> && std::is_nothrow_move_constructible_v<gl::Buffer>);

struct SpriteDrawing : testing::Test {
    test::RenderFixture fixture{{64, 64}};
    /// Red and green above, blue and white below.
    Picture quadrants = fixture.assets.atlas.add(
        generate_image({2, 2},
                       [](glm::ivec2 texel) {
                           return texel.y == 0 ? (texel.x == 0 ? red : green) : (texel.x == 0 ? blue : white);
                       }),
        {.filter = Filter::nearest});
    Picture white_square = fixture.assets.atlas.add(Image({8, 8}, white));

    std::array<Pixel, 4> draw_and_sample_corners(SpriteStyle style) {
        style.position = {32, 32};
        style.scale = {10, 10};
        fixture.draw([&](Canvas& canvas) { canvas.draw(quadrants, style); });
        const Image image = fixture.read_pixels();
        return {image[{26, 26}], image[{38, 26}], image[{26, 38}], image[{38, 38}]};
    }

    /// The sum of the red channel, which is the covered area in pixels.
    [[nodiscard]] float measure_coverage() const {
        float sum = 0;
        for (const Color& pixel : read_float_pixels(fixture.target.get_surface())) sum += pixel.r;
        return sum;
    }
};

TEST_F(SpriteDrawing, SpritesFlipRotateAndTint) {
    EXPECT_EQ(draw_and_sample_corners({}), (std::array{red, green, blue, white}));
    EXPECT_EQ(test::count_pixels(fixture.read_pixels(), red), 100);
    EXPECT_EQ(draw_and_sample_corners({.flip_x = true}), (std::array{green, red, white, blue}));
    EXPECT_EQ(draw_and_sample_corners({.flip_y = true}), (std::array{blue, white, red, green}));
    EXPECT_EQ(draw_and_sample_corners({.rotation = pi / 2}), (std::array{blue, red, white, green}));
    EXPECT_EQ(draw_and_sample_corners({.tint = {1, 0, 1, 0.4F}})[3], Pixel(102, 0, 102, 255));
}

TEST_F(SpriteDrawing, FlippingIsAboutThePivot) {
    quadrants.pivot = {0, 0};
    EXPECT_EQ(draw_and_sample_corners({}), (std::array{black, black, black, red}));
    EXPECT_EQ(draw_and_sample_corners({.flip_x = true}), (std::array{black, black, red, black}));
}

TEST_F(SpriteDrawing, LayerTakesPrecedenceOverSubmissionOrder) {
    fixture.draw([&](Canvas& canvas) {
        canvas.draw(white_square, {.position = {10, 10}, .tint = rgb(0xFF0000), .layer = 1});
        canvas.draw(white_square, {.position = {10, 10}, .tint = rgb(0x00FF00)});
        canvas.draw(white_square, {.position = {30, 10}, .tint = rgb(0xFF0000)});
        canvas.disc({30, 10}, 3, {rgb(0x0000FF)});
    });
    EXPECT_EQ((fixture.read_pixels()[{10, 10}]), red);
    EXPECT_EQ((fixture.read_pixels()[{30, 10}]), blue);
}

TEST_F(SpriteDrawing, SpritesShapesAndTextOnOneAtlasAreOneDrawCall) {
    const Picture other = fixture.assets.atlas.add(Image({5, 9}, red));
    fixture.use_hardware_paths();
    const DrawStats stats = fixture.draw([&](Canvas& canvas) {
        for (int i = 0; i < 500; ++i) {
            canvas.draw(i % 2 == 0 ? white_square : other, {.layer = i % 7});
            canvas.line({0, 0}, {9, 9}, 2, {.layer = i % 3});
            canvas.text("불꽃 A", {.layer = -i});
        }
    });
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(SpriteDrawing, AnotherPageOrFilterStartsAnotherCall) {
    const Picture large = fixture.assets.atlas.add(Image({2100, 2}, green));
    const DrawStats stats = fixture.draw([&](Canvas& canvas) {
        canvas.draw(large, {.position = {32, 32}});
        canvas.draw(white_square, {});
        canvas.draw(quadrants, {});
    });
    EXPECT_EQ(stats.draw_calls, 3);
    EXPECT_EQ((fixture.read_pixels()[{32, 32}]), green);
}

TEST_F(SpriteDrawing, AdjacentAtlasImagesDoNotBleed) {
    for (int i = 0; i < 6; ++i) fixture.assets.atlas.add(Image({33, 33}, red));
    const Picture picture = fixture.assets.atlas.add(Image({33, 33}, green));
    for (int i = 0; i < 6; ++i) fixture.assets.atlas.add(Image({33, 33}, red));
    for (const float scale : {0.07F, 0.3F, 0.55F, 1.0F, 1.3F}) {
        fixture.draw([&](Canvas& canvas) { canvas.draw(picture, {{32.3F, 31.6F}, glm::vec2(scale), 0.3F}); });
        const Image image = fixture.read_pixels();
        EXPECT_GT(test::count_pixels(image, green), 0);
        EXPECT_EQ(test::count_pixels(image, green) + test::count_pixels(image, black), 64 * 64) << scale;
    }
}

TEST_F(SpriteDrawing, FramesOfAnUnpaddedSheetHaveNoBleedAndNoDarkFringe) {
    // A white disc on hidden black, between two red frames.
    Image page({96, 32}, red);
    page.paste(generate_image({32, 32},
                              [](glm::ivec2 texel) {
                                  const float inside = std::clamp(
                                      11 - glm::distance(glm::vec2(texel), glm::vec2(15.3F, 15.6F)), 0.0F,
                                      1.0F);
                                  return inside > 0 ? Pixel(255, 255, 255, 255 * inside) : Pixel();
                              }),
               {32, 0});
    const Picture disc = fixture.assets.atlas.add(slice_image(page, "disc", {Grid{3, 1}, false}))[1];
    ASSERT_EQ(disc.filter, Filter::smooth);
    for (const float scale : {0.13F, 0.5F, 0.77F, 1.0F, 1.9F}) {
        fixture.draw([&](Canvas& canvas) {
            canvas.set_background(Color(1));
            canvas.draw(disc, {{32.5F, 31.3F}, glm::vec2(scale)});
        });
        EXPECT_EQ(test::count_differing_pixels(fixture.read_pixels(), Image({64, 64}, white), 1), 0) << scale;
    }
}

TEST_F(SpriteDrawing, PixelArtKeepsColorsAndTexelSizeAtAnyPosition) {
    const Image art =
        generate_image({7, 7}, [](glm::ivec2 texel) { return (texel.x + texel.y) % 2 == 0 ? green : red; });
    const Picture picture = fixture.assets.atlas.add(slice_image(art, "art", {Grid(), false}))[0];
    for (const float coordinate : {30.0F, 30.25F, 30.5F, 30.999F}) {
        fixture.draw([&](Canvas& canvas) {
            canvas.draw(picture, {glm::vec2(coordinate), glm::vec2(picture.even_scale(3.7F, 1))});
        });
        EXPECT_EQ(test::count_pixels(fixture.read_pixels(), green), 25 * 9) << coordinate;
        EXPECT_EQ(test::count_pixels(fixture.read_pixels(), red), 24 * 9) << coordinate;
    }
}

TEST_F(SpriteDrawing, TrimmingDoesNotChangePositionOrMirroring) {
    const Sheet sheet{{Image({2, 1}, green)},
                      {{.area = {{0, 0}, {2, 1}},
                        .rotation = FrameRotation::clockwise,
                        .size = {20, 20},
                        .offset = {15, 3},
                        .pivot = {0.25F, 1}}}};
    const Picture picture = fixture.assets.atlas.add(sheet)[0];
    for (const bool flip : {false, true}) {
        fixture.draw([&](Canvas& canvas) { canvas.draw(picture, {.position = {32, 32}, .flip_x = flip}); });
        EXPECT_EQ(test::count_pixels(fixture.read_pixels(), green), 2);
        EXPECT_EQ((fixture.read_pixels()[{flip ? 21 : 42, 16}]), green);
    }
}

TEST_F(SpriteDrawing, MinificationAveragesTexels) {
    const Picture stripes = fixture.assets.atlas.add(
        generate_image({256, 256}, [](glm::ivec2 texel) { return texel.x % 8 == 0 ? white : black; }));
    fixture.draw([&](Canvas& canvas) {
        canvas.draw(stripes, {.position = {32, 32}, .scale = glm::vec2(1.0F / 8)});
    });
    EXPECT_NEAR((fixture.read_pixels()[{32, 32}].r), 32, 2);
}

TEST_F(SpriteDrawing, APageIsFreedWithItsLastPicture) {
    std::optional<Picture> large = fixture.assets.atlas.add(Image({2100, 2}), {.shrinks = false});
    const std::weak_ptr<AtlasPage> page = large->levels[0].page;
    large.reset();
    EXPECT_TRUE(page.expired());
    EXPECT_THROW(fixture.assets.atlas.add(Image()), Error);
}

TEST_F(SpriteDrawing, APictureTooLargeForAPageKeepsItsSize) {
    const Picture wide = fixture.assets.atlas.add(Image({10'000, 8}, green), {.pivot = {1, 0}});
    fixture.draw([&](Canvas& canvas) { canvas.draw(wide, {.position = {10, 0}}); });
    EXPECT_EQ(test::count_pixels(fixture.read_pixels(), green), 10 * 8);
}

TEST_F(SpriteDrawing, LinesAndDiscsCoverTheirAreaWithAntialiasing) {
    fixture.draw([](Canvas& canvas) { canvas.line({10, 12}, {50, 42}, 5, {}); });
    EXPECT_NEAR(measure_coverage(), 50 * 5 + pi * 2.5F * 2.5F, 2);
    EXPECT_GT(64 * 64 - test::count_pixels(fixture.read_pixels(), black) -
                  test::count_pixels(fixture.read_pixels(), white),
              60);
    fixture.draw([](Canvas& canvas) { canvas.disc({31.3F, 32}, 20, {}); });
    EXPECT_NEAR(measure_coverage(), pi * 400, 2);
    fixture.draw([](Canvas& canvas) { canvas.disc({16, 16}, 10, {}); }, {}, 2);
    EXPECT_NEAR(measure_coverage(), pi * 400, 2);
    fixture.draw([](Canvas& canvas) { canvas.line({5, 5}, {5, 5}, 0, {}); });
    EXPECT_EQ(measure_coverage(), 0);
}

TEST(Text, MatchesTheGoldenImage) {
    test::RenderFixture fixture({240, 80});
    fixture.draw([](Canvas& canvas) {
        canvas.text("불꽃 Bulkkot", {.position = {120, 24}, .anchor = {0.5F, 0.5F}, .size = 32});
        canvas.text("100%s a##b",
                    {.position = {236, 70}, .anchor = {1, 1}, .size = 18, .color = rgb(0xFFB347)});
    });
    EXPECT_TRUE(test::matches_golden(fixture.read_pixels(), "text"));
}

}  // namespace
}  // namespace bulkkot
