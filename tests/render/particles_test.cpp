#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/hdr_image.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;
using test::HdrImage;

using test::hdr_image_size;

HdrImage render_with_path(test::RenderFixture& fixture, ParticlePath path, ParticleSystem& system,
                          Duration time = 500ms, float ratio = 1) {
    fixture.renderer.particle_path = path;
    HdrImage light = test::render_particles(fixture, system, time, ratio);
    EXPECT_GT(path == ParticlePath::splat ? light.stats.splatted_particles : light.stats.instanced_particles,
              0);
    return light;
}

HdrImage render_with_path(test::RenderFixture& fixture, ParticlePath path, ParticleSystem&& system,
                          Duration time = 500ms) {
    return render_with_path(fixture, path, system, time);
}

struct SplatAndInstancing : testing::Test {
    test::RenderFixture fixture{hdr_image_size, PixelFormat::rgba32f};

    /// The splat rounds each particle's light to a unit, up or down at random. A pixel may be off by `units`
    /// of them, and by what a float loses in a long sum. Over the picture the rounding cancels.
    void expect_agreement(ParticleSystem system, float units, float ratio = 1) {
        const HdrImage instanced = render_with_path(fixture, ParticlePath::instanced, system, 500ms, ratio);
        const HdrImage splat = render_with_path(fixture, ParticlePath::splat, system, 500ms, ratio);
        const float peak = std::ranges::max(collect_batches(system, 500ms, {{0, 0}, hdr_image_size}), {},
                                            &ParticleBatch::peak_intensity)
                               .peak_intensity;
        const float unit = peak / std::clamp(peak * 255, 64.0F, 1022.0F);
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(splat.get_sum()[channel], instanced.get_sum()[channel],
                        0.005 * instanced.get_sum()[channel]);
            for (std::size_t i = 0; i < splat.pixels.size(); ++i) {
                const float expected = instanced.pixels[i][channel];
                ASSERT_NEAR(splat.pixels[i][channel], expected, units * unit + 0.005F * expected)
                    << "pixel " << i;
            }
        }
        EXPECT_GT(instanced.get_sum().r, 0);
    }
};

TEST_F(SplatAndInstancing, AgreeAtEverySize) {
    for (const float diameter : {0.7F, 2.0F, 2.5F, 4.0F, 6.0F, 7.3F, 32.0F}) {
        SCOPED_TRACE(diameter);
        expect_agreement(
            create_particle_system(
                {{.burst = 2500, .speed = {0, 400}, .size = {diameter}, .color = {{0.6F, 0.8F, 1, 0.5F}}}}),
            3 + diameter / 4);
    }
}

TEST_F(SplatAndInstancing, AgreeOnEveryFeatureAndOnHiDpi) {
    fixture.use_hardware_paths();
    const Emitter stars{.name = "stars",
                        .rate = 200,
                        .burst = 300,
                        .shape = Shape::sphere,
                        .life = {0.3F, 1},
                        .expand = {100, 160},
                        .gravity = {20, 90},
                        .drag = 1.5F,
                        .orbit = {0, 40},
                        .size = {1, 6},
                        .size_curve = {{0, 1}, {1, 0}},
                        .recolor = true,
                        .brightness = 3,
                        .flicker = 0.5F};
    const Emitter trails{.parent = "stars",
                         .rate = 40,
                         .life = {0.3F},
                         .speed = {0, 9},
                         .size = {2},
                         .end_color = ColorRange{{1, 0.5F, 0.1F, 0}}};
    const Emitter swirl{.burst = 500, .speed = {0, 90}, .tangential = {300}, .size = {3}};
    for (const float ratio : {1.0F, 2.0F}) {
        expect_agreement(
            create_particle_system(
                {stars, trails, swirl},
                {{.start = 100ms, .position = {70, 50}, .scale = 0.8F, .color = {{1, 0.4F, 0.7F}}},
                 {.start = -200ms, .position = {140, 90}}}),
            6, ratio);
    }
}

TEST_F(SplatAndInstancing, AgreeWhereThousandsShareAPixel) {
    for (const auto& [color, brightness] :
         {std::pair(Color(1, 0.6F, 0.3F, 1), 0.5F), {{1, 0, 0, 1}, 1}, {{1, 0, 1, 1}, 1}, {Color(1), 8}}) {
        expect_agreement(
            create_particle_system(
                {{.burst = 30'000, .speed = {0, 3}, .size = {2}, .color = {color}, .brightness = brightness}},
                {{.position = {128, 75}}}),
            30);
    }
}

TEST_F(SplatAndInstancing, AgreeWhereEachIsVeryDim) {
    expect_agreement(
        create_particle_system({{.burst = 100'000, .speed = {0, 60}, .size = {2}, .brightness = 1e-5F}}), 25);
}

TEST_F(SplatAndInstancing, AgreeOnVeryDimParticlesBesideBrightOnes) {
    ParticleSystem system = create_particle_system(
        {{.burst = 200'000, .speed = {0, 30}, .size = {2}, .recolor = true}},
        {{.position = {100, 100}, .color = {{2e-4F, 0, 0}}}, {.position = {200, 100}, .color = {{0, 0, 1}}}});
    const double instanced = render_with_path(fixture, ParticlePath::instanced, system).get_sum().r;
    EXPECT_NEAR(render_with_path(fixture, ParticlePath::splat, system).get_sum().r, instanced,
                0.04 * instanced);
}

TEST_F(SplatAndInstancing, TheSplatDoesNotWrapUnderMillionsInOnePixel) {
    const Color pixel =
        render_with_path(
            fixture, ParticlePath::splat,
            create_particle_system({{.burst = 3'000'000, .size = {2}}}, {{.position = {10.5F, 0.5F}}}), 0s)
            .pixels[10];
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(pixel[channel], 3e6, 3e3);
}

TEST_F(SplatAndInstancing, TheAccumulatorsAreClearedBetweenSplats) {
    ParticleSystem dense = create_particle_system({{.burst = 30'000, .speed = {0, 9}, .size = {2}}});
    const HdrImage once = render_with_path(fixture, ParticlePath::splat, dense);
    fixture.draw(
        [&](Canvas& canvas) {
            canvas.draw(dense);
            canvas.disc({-9, -9}, 1, {});
            canvas.draw(dense);
        },
        500ms);
    EXPECT_EQ(HdrImage{read_float_pixels(fixture.target.get_surface())}.get_sum(), 2.0 * once.get_sum());
}

TEST_F(SplatAndInstancing, MoreBurstsThanOneDispatchHoldsAreAllDrawn) {
    ParticleSystem system = create_particle_system({{.burst = 1, .size = {2}}}, {});
    for (unsigned i = 0; i < 70'000; ++i) system.play({.position = {i % 300 + 0.5, 50.5}});
    EXPECT_NEAR(render_with_path(fixture, ParticlePath::splat, system, 0s).get_sum().r, 70'000, 10);
}

struct ParticlePathTest : testing::TestWithParam<ParticlePath> {
    test::RenderFixture fixture{hdr_image_size, PixelFormat::rgba32f};
};

TEST_P(ParticlePathTest, MotionMatchesNumericalIntegration) {
    for (const float drag : {0.0F, 0.001F, 0.13F, 0.14F, 3.0F}) {
        glm::dvec2 position{30, 150};
        glm::dvec2 velocity{120, -110};
        for (int step = 0; step < 15'000; ++step) {
            velocity += (glm::dvec2(-10, 90) + double{drag} * (glm::dvec2(25, -40) - velocity)) * 1e-4;
            position += velocity * 1e-4;
        }
        const Emitter emitter{.burst = 1,
                              .inherit = 0.5F,
                              .life = {2},
                              .speed = {110},
                              .direction = {270},
                              .gravity = {-10, 90},
                              .drag = drag,
                              .wind = {25, -40},
                              .size = {12}};
        const HdrImage light = render_with_path(
            fixture, GetParam(),
            create_particle_system({emitter}, {{.position = {30, 150}, .velocity = {240, 0}}}), 1500ms);
        EXPECT_LT(glm::distance(light.get_centroid(), position), 0.1) << drag;
    }
}

TEST_P(ParticlePathTest, ColorAndSizeFollowTheirCurves) {
    const Emitter emitter{.burst = 1,
                          .life = {2},
                          .size = {10},
                          .size_curve = {{0.5F, 3}, {1, 1}},
                          .gradient = {{0, {1, 0, 0}}, {1, {0, 0, 1}}},
                          .alpha_curve = {{0.5F, 1}, {1, 0}}};
    // A disc of 1 - r² holds half its area.
    const glm::dvec3 light =
        render_with_path(fixture, GetParam(), create_particle_system({emitter}), 1500ms).get_sum() /
        (pi * 100.0 / 2);
    EXPECT_LT(glm::distance(light, glm::dvec3(0.25, 0, 0.75) * 0.5), 0.01);
}

TEST_P(ParticlePathTest, BurstsAreRound) {
    for (const auto& [shape, mean_square] :
         {std::pair(Shape::ring, 1.0), {Shape::sphere, 2.0 / 3}, {Shape::disc, 0.5}}) {
        const HdrImage light = render_with_path(
            fixture, GetParam(),
            create_particle_system({{.burst = 40'000, .shape = shape, .expand = {160}, .size = {2}}}));
        const auto offset = [](glm::dvec2 position) { return (position - glm::dvec2(150, 100)) / 80.0; };
        EXPECT_NEAR(light.get_weighted_mean(
                        [&](glm::dvec2 position) { return glm::dot(offset(position), offset(position)); }),
                    mean_square, 0.01);
        // An oval or a square would show in the second or the fourth harmonic.
        for (const double harmonic : {1, 2, 4}) {
            const auto wave = [&](glm::dvec2 position) {
                return std::cos(harmonic * std::atan2(offset(position).y, offset(position).x));
            };
            EXPECT_NEAR(light.get_weighted_mean(wave), 0, 0.015);
        }
    }
}

TEST_P(ParticlePathTest, ADiscWithAnOffscreenCenterIsVisible) {
    const Emitter emitter{.burst = 1, .size = {20}};
    for (const glm::vec2 origin :
         {glm::vec2(-3, 100), glm::vec2(304, 100), glm::vec2(150, -3), glm::vec2(150, 206)}) {
        EXPECT_NEAR(render_with_path(fixture, GetParam(),
                                     create_particle_system({emitter}, {{.position = origin}}), 0s)
                        .get_sum()
                        .r,
                    40.4, 1);
    }
}

INSTANTIATE_TEST_SUITE_P(, ParticlePathTest, testing::Values(ParticlePath::instanced, ParticlePath::splat),
                         [](const auto& test) {
                             return test.param == ParticlePath::splat ? "splat" : "instanced";
                         });

TEST(Instancing, QuadsMatchPoints) {
    test::RenderFixture fixture(hdr_image_size, PixelFormat::rgba32f);
    ParticleSystem system =
        create_particle_system({{.burst = 3000, .life = {0.2F, 1}, .speed = {0, 400}, .size = {7}}});
    const HdrImage points = render_with_path(fixture, ParticlePath::instanced, system);
    Device without_points = fixture.context.get_device();
    without_points.max_point_size = 1;
    fixture.renderer = Renderer(without_points);
    const HdrImage quads = render_with_path(fixture, ParticlePath::instanced, system);
    for (std::size_t i = 0; i < quads.pixels.size(); ++i)
        ASSERT_NEAR(quads.pixels[i].r, points.pixels[i].r, 0.01F) << i;
}

TEST(EightBitTarget, PreservesTheSumOfParticlesBelowOneStep) {
    test::RenderFixture fixture(hdr_image_size);
    ParticleSystem system =
        create_particle_system({{.burst = 100'000, .speed = {100, 180}, .size = {2}, .brightness = 0.001F}});
    const double expected = 100'000 * 0.001 * pi / 2;
    EXPECT_NEAR(render_with_path(fixture, ParticlePath::instanced, system).get_sum().r, expected,
                0.08 * expected);
}

}  // namespace
}  // namespace bulkkot
