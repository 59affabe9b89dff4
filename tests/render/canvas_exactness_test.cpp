#include <gtest/gtest.h>

#include "tests/support/colors.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/render_fixture.hpp"

// Sprites, text and render targets under cameras, scales and bloom.

namespace bulkkot {
namespace {

struct CanvasExactness : testing::Test {
    test::RenderFixture fixture{{400, 200}};
    Picture tile =
        fixture.assets.atlas.add(Image({16, 16}, Pixel(255)), {.pivot = {0, 0}, .filter = Filter::nearest});

    Image draw_image(const auto& draw_contents) {
        fixture.draw(draw_contents);
        return fixture.read_pixels();
    }

    /// From the first lit column to the last.
    static int measure_lit_width(const Image& image) {
        PixelRect bounds;
        for (int y = 0; y < image.size().y; ++y) {
            for (int x = 0; x < image.size().x; ++x) {
                if (image[{x, y}].r > 60) bounds = bounds.get_union({{x, y}, {x + 1, y + 1}});
            }
        }
        return bounds.size().x;
    }
};

TEST_F(CanvasExactness, TilesCoverEachPixelOnceAtAnyZoom) {
    tile.pivot = {0.5F, 0.5F};
    for (const float zoom : {0.7F, 1.05625F, 1.2F, 1.37F, 2.5F, 3.3F}) {
        const Image image = draw_image([&](Canvas& canvas) {
            canvas.set_camera(Camera{{3.3F, -7.9F}, zoom});
            for (int row = -12; row < 12; ++row) {
                for (int column = -20; column < 20; ++column)
                    canvas.draw(tile, {.position = glm::vec2(column, row) * 16.0F,
                                       .flip_x = column % 3 == 0,
                                       .tint = {1, 1, 1, 0.4F}});
            }
        });
        EXPECT_EQ(test::count_pixels(image, {102, 102, 102, 255}), 400 * 200) << zoom;
    }
}

TEST_F(CanvasExactness, PixelSnappingIsStableUnderAMovingCamera) {
    tile.pivot = {0.47F, 0.5F};
    const auto draw_frame = [&](float camera_x, bool is_followed) {
        return draw_image([&](Canvas& canvas) {
            canvas.set_camera(Camera{{camera_x, 0}, 1});
            canvas.draw(tile, {.position = {is_followed ? camera_x : -40, 0}});
            if (!is_followed) canvas.draw(tile, {.position = {0.5F, 0}});
        });
    };
    for (int frame = 1; frame < 12; ++frame) {
        const float camera_x = 0.1F * static_cast<float>(frame);
        EXPECT_EQ(measure_lit_width(draw_frame(camera_x, false)), 57) << frame;
        EXPECT_TRUE(draw_frame(camera_x, true) == draw_frame(0, true)) << frame;
    }
}

TEST_F(CanvasExactness, TextWidthIsProportionalToZoom) {
    const auto measure_text = [&](float zoom) {
        return measure_lit_width(draw_image([&](Canvas& canvas) {
            canvas.set_camera(Camera{.zoom = zoom});
            canvas.text("The quick brown fox jumps over it", {.anchor = {0.5F, 0.5F}, .size = 16});
        }));
    };
    const auto width = static_cast<float>(measure_text(1));
    for (int step = 1; step <= 25; ++step) {
        const float zoom = 1 + 0.01F * static_cast<float>(step);
        EXPECT_NEAR(measure_text(zoom), width * zoom, 2.5) << zoom;
    }
}

TEST_F(CanvasExactness, RefillingATargetDoesNotAffectEarlierCommands) {
    const RenderTarget target({64, 64});
    const RenderTarget outer({64, 64});
    const auto fill = [&](Canvas& canvas, Color color) {
        canvas.draw_into(target, [&](Canvas& inner) { inner.set_background(color); });
    };
    const Image image = draw_image([&](Canvas& canvas) {
        fill(canvas, {1, 0, 0, 1});
        canvas.draw(target.picture(), {.position = {50, 100}});
        canvas.draw(target.picture(), {.position = {50, 20}, .scale = glm::vec2(0.2F)});
        canvas.draw_into(outer, [&](Canvas& inner) {
            fill(inner, {0, 1, 0, 1});
            inner.draw(target.picture(), {.position = {32, 32}});
        });
        canvas.draw(outer.picture(), {.position = {150, 100}});
        fill(canvas, {0, 0, 1, 1});
        canvas.draw(target.picture(), {.position = {250, 100}});
    });
    EXPECT_EQ((image[{50, 100}]), test::colors::red);
    EXPECT_EQ((image[{50, 20}]), test::colors::red);
    EXPECT_EQ((image[{150, 100}]), test::colors::green);
    EXPECT_EQ((image[{250, 100}]), Pixel(0, 0, 255, 255));
}

TEST_F(CanvasExactness, AMinifiedTargetAveragesItsLatestContents) {
    const RenderTarget target({256, 256});
    for (const int period : {8, 4}) {
        const Picture stripes = fixture.assets.atlas.add(generate_image({256, 256}, [&](glm::ivec2 texel) {
            return Pixel(glm::ivec3(texel.x % period == 0 ? 255 : 0), 255);
        }));
        fixture.draw([&](Canvas& canvas) {
            canvas.draw_into(target, [&](Canvas& inner) { inner.draw(stripes, {.position = {128, 128}}); });
        });
        const Image image = draw_image([&](Canvas& canvas) {
            canvas.draw(target.picture(), {.position = {100.3F, 50}, .scale = glm::vec2(0.125F)});
        });
        EXPECT_NEAR((image[{100, 50}].r), 255.0 / period, 2);
    }
}

TEST_F(CanvasExactness, BloomPreservesWhiteAndIncreasesWithAnHdrTint) {
    const auto draw_tile = [&](float bloom, Color tint) {
        return draw_image([&](Canvas& canvas) {
            if (bloom > 0) canvas.set_bloom(bloom);
            canvas.draw(tile, {.position = {100, 100}, .tint = tint});
        });
    };
    const Color orange(3, 0.9F, 0.2F, 1);
    EXPECT_EQ(test::count_differing_pixels(draw_tile(0.002F, orange), draw_tile(0, orange), 5), 0);
    for (const float bloom : {0.01F, 1.0F}) EXPECT_EQ((draw_tile(bloom, Color(1))[{108, 108}]), Pixel(255));
    EXPECT_GT((draw_tile(1, {4, 4, 4, 1})[{122, 108}].r), 2 * (draw_tile(1, Color(1))[{122, 108}].r));
}

TEST_F(CanvasExactness, GpuBytesCountEachPageOnceAndEachBufferAtItsSize) {
    const RenderTarget target({32, 32});
    const DrawStats stats = fixture.draw([&](Canvas& canvas) {
        for (int index = 0; index < 100; ++index)
            canvas.draw_into(target, [&](Canvas& inner) { inner.draw(tile, {}); });
    });
    EXPECT_EQ(stats.gpu_bytes, std::int64_t{4} * (2048 * 2048 + 32 * 32) + std::int64_t{sizeof(Quad)});
}

}  // namespace
}  // namespace bulkkot
