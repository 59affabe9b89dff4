#include <gtest/gtest.h>

#include <ranges>

#include "bulkkot/core/random.hpp"
#include "tests/support/hdr_image.hpp"

// Each way of drawing that only a GPU takes, against plain instancing. Any driver with OpenGL 4.3 can run
// them.

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;
using test::hdr_image_size;

/// In steps of an 8-bit channel.
struct Tolerance {
    float per_pixel;
    /// A rasterizer snaps vertices to 1/256 of a pixel, so a hard slanted edge may take a few other pixels.
    int outlier_count = 0;
};

struct ComputePaths : testing::Test {
    test::RenderFixture fixture{hdr_image_size, PixelFormat::rgba32f};

    ComputePaths() { fixture.use_hardware_paths(); }

    CommandList record_frame(const auto& draw_contents, Duration time = 500ms, float pixel_ratio = 1) {
        Canvas canvas(fixture.assets, {glm::vec2(hdr_image_size) / pixel_ratio, pixel_ratio, time});
        draw_contents(canvas);
        return canvas.finish();
    }

    CommandList record_system(ParticleSystem& system, Duration time = 500ms) {
        system.advance(time, time);
        return record_frame([&](Canvas& canvas) { canvas.draw(system); }, time);
    }

    DrawStats expect_instanced_image(const CommandList& list, ParticlePath path, Tolerance tolerance,
                                     PixelFormat format = PixelFormat::rgba32f) {
        const OffscreenSurface expected_target(hdr_image_size, format);
        Renderer reference(fixture.renderer.get_device());
        reference.particle_path = ParticlePath::instanced;
        reference.draw(list, expected_target.get_surface());
        const OffscreenSurface actual_target(hdr_image_size, format);
        fixture.renderer.particle_path = path;
        const DrawStats stats = fixture.renderer.draw(list, actual_target.get_surface());

        const std::vector<Color> expected = read_float_pixels(expected_target.get_surface());
        const std::vector<Color> actual = read_float_pixels(actual_target.get_surface());
        int outlier_count = 0;
        float max_error = 0;
        for (const auto [expected_pixel, actual_pixel] : std::views::zip(expected, actual)) {
            // Above white the tolerance is relative.
            const Color error =
                255.0F * glm::abs(expected_pixel - actual_pixel) / glm::max(expected_pixel, 1.0F);
            max_error = std::max({max_error, error.r, error.g, error.b, error.a});
            outlier_count += glm::all(glm::lessThanEqual(error, Color(tolerance.per_pixel))) ? 0 : 1;
        }
        EXPECT_LE(outlier_count, tolerance.outlier_count) << "the largest error is " << max_error;
        const double expected_light = test::HdrImage{expected}.get_sum().r;
        EXPECT_GT(expected_light, 0);
        EXPECT_NEAR(test::HdrImage{actual}.get_sum().r, expected_light, 0.01 * expected_light);
        return stats;
    }
};

/// It fades to nothing at its edge, and differs under every flip and turn.
std::shared_ptr<const Image> create_gradient_disc() {
    return std::make_shared<const Image>(generate_image({16, 16}, [](glm::ivec2 texel) {
        const float alpha = std::max(1 - glm::length(glm::vec2(texel) - 7.5F) / 7.5F, 0.0F);
        return Pixel(255, 16 * texel.x, 16 * texel.y, static_cast<int>(255 * alpha));
    }));
}

TEST_F(ComputePaths, TheCooperativeSplatDrawsEverySize) {
    for (const float diameter : {0.7F, 2.0F, 2.5F, 4.0F, 7.3F, 32.0F}) {
        SCOPED_TRACE(diameter);
        ParticleSystem system = create_particle_system({{.burst = 2500,
                                                         .speed = {0, 400},
                                                         .size = {diameter / 2, diameter},
                                                         .color = {{0.6F, 0.8F, 1, 0.5F}}}},
                                                       {{.position = {20, 30}}, {.position = {280, 190}}});
        // Each particle's light is rounded to a step, up or down at random.
        EXPECT_EQ(expect_instanced_image(record_system(system), ParticlePath::splat, {5}).splatted_particles,
                  5000);
    }
}

TEST_F(ComputePaths, TheCooperativeSplatCountsTheCarriesOfEveryChannel) {
    ParticleSystem system = create_particle_system(
        {{.burst = 30'000, .speed = {0, 6}, .size = {2}, .color = {{1, 0.6F, 0.8F, 1}}}},
        {{.position = {128, 75}}});
    expect_instanced_image(record_system(system), ParticlePath::splat, {6});
}

TEST_F(ComputePaths, TilesDrawDiscsAndTexturesInBothBlends) {
    for (const Blend blend : {Blend::add, Blend::alpha}) {
        Emitter emitter{.burst = 1500,
                        .life = {0.3F, 1},
                        .speed = {0, 500},
                        .size = {0.5F, 30},
                        .color = {{1, 0.2F, 0.4F, 0.6F}, {0.3F, 0.9F, 1, 0.3F}},
                        .blend = blend};
        for (const int variant : {0, 1, 2, 3}) {
            SCOPED_TRACE(variant);
            if (variant == 1) emitter.texture = {create_gradient_disc()};
            if (variant == 2) emitter.spin = {-300, 300};
            if (variant == 3) emitter.stretch = 0.05F;
            ParticleSystem system = create_particle_system({emitter});
            // Texture filtering has 8 bits of position.
            EXPECT_EQ(expect_instanced_image(record_system(system), ParticlePath::tiled, {2}).tiled_particles,
                      1500);
        }
    }
}

TEST_F(ComputePaths, TilesDrawChildrenSteppedParticlesAndFlipBooks) {
    const Emitter stars{
        .name = "stars", .rate = 200, .burst = 30, .life = {0.3F, 1}, .speed = {20, 90}, .size = {1, 6}};
    const Emitter trails{.parent = "stars", .rate = 40, .life = {0.3F}, .size = {2}, .blend = Blend::alpha};
    const Emitter swirl{.burst = 500, .speed = {0, 90}, .tangential = {300}, .size = {3}};
    Emitter flip_book{.rate = 40, .speed = {0, 200}, .size = {14}, .blend = Blend::alpha};
    flip_book.texture = {create_gradient_disc()};
    flip_book.frames = {2, 2};
    // In the middle, a blend that the tile rasterizer lacks.
    const Emitter screened{
        .burst = 50, .speed = {0, 90}, .size = {9}, .brightness = 0.3F, .blend = Blend::screen};
    ParticleSystem system =
        create_particle_system({stars, trails, screened, swirl, flip_book},
                               {{.position = {70, 50}}, {.position = {240, 150}, .scale = 0.8F}});
    const DrawStats stats = expect_instanced_image(record_system(system), ParticlePath::tiled, {2, 20});
    EXPECT_EQ(stats.instanced_particles, 100);
    EXPECT_EQ(stats.tiled_particles, stats.live_particles - 100);
}

TEST_F(ComputePaths, TilesClampAfterEachParticleOnAnEightBitTarget) {
    const Emitter glare{.burst = 40, .speed = {0, 60}, .size = {40}, .brightness = 3};
    const Emitter smoke{
        .burst = 2, .speed = {0, 20}, .size = {90}, .color = {{0, 0, 0.2F, 0.5F}}, .blend = Blend::alpha};
    ParticleSystem system = create_particle_system({glare, smoke});
    system.advance(500ms, 500ms);
    const auto draw_contents = [&](Canvas& canvas) {
        canvas.set_background(rgb(0x406080));
        canvas.draw(system);
    };
    // The reference rounds after each particle, and both dither.
    expect_instanced_image(record_frame(draw_contents), ParticlePath::tiled, {3}, PixelFormat::rgba8);
}

TEST_F(ComputePaths, TilesPreserveTheSumOfParticlesBelowOneStep) {
    ParticleSystem system =
        create_particle_system({{.burst = 20'000, .speed = {100, 180}, .size = {2}, .brightness = 0.001F}});
    const OffscreenSurface target(hdr_image_size);
    fixture.renderer.particle_path = ParticlePath::tiled;
    fixture.renderer.draw(record_system(system), target.get_surface());
    const double expected = 20'000 * 0.001 * pi / 2;
    EXPECT_NEAR(test::HdrImage{read_float_pixels(target.get_surface())}.get_sum().r, expected,
                0.08 * expected);
}

TEST_F(ComputePaths, ManyEffectsShareThreeDispatchesAndKeepTheirOrder) {
    std::vector<ParticleSystem> systems;
    for (int index = 0; index < 300; ++index) {
        const float fraction = static_cast<float>(index) / 300;
        systems.push_back(create_particle_system({{.rate = 100,
                                                   .speed = {10, 30 + 40 * fraction},
                                                   .size = {2 + 5 * fraction},
                                                   .color = {{1, fraction, 1 - fraction, 0.8F}},
                                                   .blend = index % 2 == 0 ? Blend::add : Blend::alpha}},
                                                 {{.position = {index, index * 37 % 200}}}));
        systems.back().advance(500ms, 500ms);
    }
    const auto draw_contents = [&](Canvas& canvas) {
        for (const ParticleSystem& system : systems) canvas.draw(system);
    };
    EXPECT_EQ(expect_instanced_image(record_frame(draw_contents), ParticlePath::tiled, {2}).draw_calls, 3);
}

TEST_F(ComputePaths, TilesDrawMoreParticlesThanTheirBuffersHold) {
    // Nearly all of them are out of view.
    const Emitter emitter{.burst = 400'000,
                          .speed = {0, 90'000},
                          .size = {9},
                          .color = {{1, 0, 0, 0.5F}},
                          .blend = Blend::alpha};
    Emitter second = emitter;
    second.color = {{0.2F, 0, 1, 0.5F}};
    ParticleSystem system = create_particle_system({emitter, second});
    EXPECT_EQ(expect_instanced_image(record_system(system), ParticlePath::tiled, {2}).draw_calls, 6);
}

TEST_F(ComputePaths, TilesDrawSpritesShapesAndText) {
    for (const Filter filter : {Filter::nearest, Filter::smooth}) {
        const Picture picture =
            fixture.assets.atlas.add(*create_gradient_disc(), {.filter = filter, .shrinks = false});
        const auto draw_contents = [&](Canvas& canvas) {
            Random random("sprites");
            for (int index = 0; index < 400; ++index) {
                const glm::vec2 position(random.uniform(-20, 320), random.uniform(-20, 220));
                const Color color(random.uniform(), random.uniform(), 1,
                                  std::min(random.uniform(0.3F, 2), 1.0F));
                const bool is_smooth = filter == Filter::smooth;
                canvas.draw(picture, {.position = position,
                                      .scale = glm::vec2(is_smooth ? random.uniform(0.7F, 3) : 2),
                                      .rotation = is_smooth ? random.uniform(0, 7) : 0,
                                      .flip_x = random.chance(0.5F),
                                      .flip_y = random.chance(0.5F),
                                      .tint = color});
                if (index % 9 == 0)
                    canvas.line(position, position + glm::vec2(30, index % 50),
                                0.4F * static_cast<float>(1 + index % 20), {color});
                if (index % 31 == 0) canvas.box({position, position + glm::vec2(40, 25)}, 6, {color});
            }
            canvas.text("Tiles 타일", {.position = {10, 10}, .size = 20});
        };
        for (const float pixel_ratio : {1.0F, 2.0F}) {
            const DrawStats stats = expect_instanced_image(record_frame(draw_contents, {}, pixel_ratio),
                                                           ParticlePath::tiled, {2});
            EXPECT_EQ(stats.tiled_sprites, stats.sprites);
        }
    }
}

TEST_F(ComputePaths, AbuttingSpritesCoverEachPixelOnce) {
    const Picture picture = fixture.assets.atlas.add(Image({8, 8}, Pixel(255)), {.pivot = {0, 0}});
    fixture.renderer.particle_path = ParticlePath::tiled;
    fixture.draw([&](Canvas& canvas) {
        for (const auto [column, row] :
             std::views::cartesian_product(std::views::iota(-1, 31), std::views::iota(-1, 21)))
            canvas.draw(picture, {.position = 10.1F * glm::vec2(column, row) + 0.5F,
                                  .scale = glm::vec2(10.1F / 8),
                                  .tint = {1, 1, 1, 0.4F}});
    });
    for (const Color& pixel : read_float_pixels(fixture.target.get_surface()))
        ASSERT_NEAR(pixel.r, 0.4, 1e-3);
}

TEST_F(ComputePaths, TilesDrawIntoARenderTargetAndUnderBloom) {
    const RenderTarget inset({64, 48});
    ParticleSystem system = create_particle_system(
        {{.burst = 200, .speed = {0, 90}, .size = {8}, .brightness = 2}}, {{.position = {40, 30}}});
    system.advance(500ms, 500ms);
    const auto draw_contents = [&](Canvas& canvas) {
        canvas.draw_into(inset, [](Canvas& inner) { inner.disc({20, 10}, 18, {{1, 0.5F, 0, 0.7F}}); });
        canvas.set_bloom(1);
        canvas.draw(system);
        canvas.draw(inset.picture(), {.position = {80, 60}});
    };
    // The reference rounds to half floats after each particle.
    expect_instanced_image(record_frame(draw_contents), ParticlePath::tiled, {2});
}

/// Starts 20 plays in each tick, some of them out of view or out of order.
void play_bursts(ParticleSystem& system, Duration start, Random& random) {
    for (int index = 0; index < 20; ++index) {
        system.play({.start = start - (index % 7 == 0 ? 30ms : 0ms),
                     .position = {random.uniform(-100, 500), random.uniform(0, 200)},
                     .velocity = {random.uniform(-50, 50), 0},
                     .rotation = random.uniform(0, 6),
                     .scale = random.uniform(0.5F, 1),
                     .color = glm::vec3(1, random.uniform(), 0.5F)});
    }
    system.advance(start, start + tick_length);
}

TEST_F(ComputePaths, CachedBurstsAreDrawnLikeAnyOthersAndUploadedOnce) {
    // No life ends exactly at a frame, where rounding would decide.
    const Emitter stars{.name = "stars",
                        .burst = 5,
                        .inherit = 1,
                        .life = {0.611F},
                        .speed = {20, 90},
                        .size = {3},
                        .recolor = true,
                        .brightness = 0.3F};
    const Emitter debris{
        .parent = "stars", .trigger = Trigger::death, .burst = 2, .life = {0.2F}, .speed = {30}, .size = {2}};
    const Emitter swirl{
        .burst = 3, .life = {0.711F}, .speed = {0, 90}, .tangential = {300}, .size = {3}, .brightness = 0.3F};
    for (const ParticlePath path : {ParticlePath::splat, ParticlePath::tiled}) {
        ParticleSystem system = create_particle_system({stars, debris, swirl}, {});
        Random random("bursts");
        for (int tick = 0; tick < 160; ++tick) {
            play_bursts(system, tick * tick_length, random);
            // The renderer keeps its states and pages from one of these frames to the next.
            if (tick % 50 != 49 && tick < 158) continue;
            const auto draw_contents = [&](Canvas& canvas) {
                canvas.set_camera(Camera{{180, 90}, 1.3F});
                canvas.draw(system);
            };
            const DrawStats stats =
                expect_instanced_image(record_frame(draw_contents, (tick + 1) * tick_length), path, {5});
            if (tick == 159) {
                EXPECT_LT(stats.uploaded_bytes, 20'000) << "for " << system.get_play_count() << " plays";
            }
        }
    }
}

}  // namespace
}  // namespace bulkkot
