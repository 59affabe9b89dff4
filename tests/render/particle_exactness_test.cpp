#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "tests/support/hdr_image.hpp"

// Particles whose image must not depend on which frames were drawn, on thinning, or on the target.

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;
using test::hdr_image_center;
using test::hdr_image_size;
using test::HdrImage;

struct ParticleExactness : testing::Test {
    test::RenderFixture fixture{hdr_image_size, PixelFormat::rgba32f};

    HdrImage draw_light(const auto& draw_contents, Duration time) {
        const DrawStats stats = fixture.draw(draw_contents, time);
        return {read_float_pixels(fixture.target.get_surface()), stats};
    }

    HdrImage draw_thinned(ParticleSystem& system, Duration time, double max_particles) {
        system.advance(time, time);
        return draw_light(
            [&](Canvas& canvas) {
                canvas.set_particle_limit({.particles = max_particles});
                canvas.draw(system);
            },
            time);
    }
};

/// The fraction of the light in each of 12 sectors about the center of the target.
std::array<double, 12> measure_sectors(const HdrImage& light) {
    std::array<double, 12> fractions{};
    for (int sector = 0; double& fraction : fractions) {
        fraction = light.get_weighted_mean([&](glm::dvec2 position) {
            const glm::dvec2 offset = position - hdr_image_center;
            return static_cast<int>((std::atan2(offset.y, offset.x) / pi + 1) * 6) % 12 == sector ? 1.0 : 0.0;
        });
        ++sector;
    }
    return fractions;
}

Emitter create_turbulent_stream() {
    return {.rate = 53,
            .inherit = 0.5F,
            .life = {3},
            .speed = {0, 30},
            .drag = 0.5F,
            .turbulence = 400,
            .floor = 60,
            .size = {6}};
}

TEST_F(ParticleExactness, SteppedParticlesAreBitIdenticalAtAnyFrameRate) {
    const auto draw_last_frame = [&](int ticks_per_frame) {
        ParticleSystem system = create_particle_system({create_turbulent_stream()}, {{.position = {40, 90}}});
        HdrImage light;
        for (int tick = 1; tick <= 480; ++tick) {
            const Duration time = tick * tick_length;
            system.move(PlayId{0}, {40 + 0.4 * tick, 90 + 20 * std::sin(tick / 50.0)});
            system.advance(time - tick_length, time);
            if (tick % ticks_per_frame != 0) continue;
            light = draw_light(
                [&](Canvas& canvas) {
                    canvas.set_camera(Camera{{150 + tick / 30.0, 100}, 1 + static_cast<float>(tick) / 3000});
                    canvas.draw(system);
                },
                time);
        }
        return light;
    };
    const HdrImage expected = draw_last_frame(480);
    EXPECT_GT(expected.estimate_disc_count(6), 50);
    for (const int ticks_per_frame : {3, 40})
        EXPECT_TRUE(draw_last_frame(ticks_per_frame).pixels == expected.pixels) << ticks_per_frame;
}

TEST_F(ParticleExactness, SeekingMatchesContinuousPlayback) {
    ParticleSystem played = create_particle_system({create_turbulent_stream()});
    HdrImage actual;
    for (Duration time = 100ms; time <= 7s; time += 100ms) actual = render_particles(fixture, played, time);
    ParticleSystem seeked = create_particle_system({create_turbulent_stream()});
    const HdrImage expected = render_particles(fixture, seeked, 7s);
    for (std::size_t index = 0; index < expected.pixels.size(); ++index)
        ASSERT_NEAR(actual.pixels[index].r, expected.pixels[index].r, 1e-3) << index;
}

TEST_F(ParticleExactness, ThinningKeepsEverySectorOfAnEvenShape) {
    for (const Shape shape : {Shape::ring, Shape::disc, Shape::sphere}) {
        for (const double max_particles : {600.0, 2500.0, 9000.0}) {
            ParticleSystem system = create_particle_system(
                {{.burst = 12'000, .shape = shape, .extent = {80, 80}, .even = true, .size = {3}}});
            const HdrImage light = draw_thinned(system, 100ms, max_particles);
            EXPECT_NEAR(light.estimate_disc_count(3), max_particles, 0.03 * max_particles);
            // Three standard deviations of a random choice.
            for (const double fraction : measure_sectors(light))
                EXPECT_NEAR(fraction, 1.0 / 12, 0.85 / std::sqrt(max_particles));
        }
    }
}

TEST_F(ParticleExactness, ThinningKeepsEveryAgeOfAStreamAndTheSameParticlesInEachFrame) {
    for (const float tangential : {0.0F, 1e-3F}) {
        ParticleSystem system = create_particle_system({{.rate = 20'000,
                                                         .life = {1},
                                                         .speed = {200},
                                                         .direction = {-15, 15},
                                                         .tangential = {tangential},
                                                         .size = {3}}},
                                                       {{.position = {20, 100}}});
        static_cast<void>(draw_thinned(system, 1400ms, 1500));
        const HdrImage light = draw_thinned(system, 1500ms, 1500);
        EXPECT_NEAR(light.estimate_disc_count(3), 1500, 45);
        EXPECT_NEAR(light.get_centroid().x, 119, 2) << tangential;
    }
    ParticleSystem stationary = create_particle_system(
        {{.rate = 20'000, .duration = 0.5F, .shape = Shape::disc, .extent = {80, 80}, .life = {1}}});
    const HdrImage earlier = draw_thinned(stationary, 1100ms, 800);
    const HdrImage later = draw_thinned(stationary, 1150ms, 700);
    for (std::size_t index = 0; index < later.pixels.size(); ++index)
        ASSERT_LE(later.pixels[index].r, earlier.pixels[index].r + 0.02F)
            << "a particle appeared at " << index;
}

TEST_F(ParticleExactness, ThinningKeepsTheChildrenOfEveryParent) {
    ParticleSystem system = create_particle_system(
        {{.name = "stars", .burst = 12, .shape = Shape::ring, .extent = {70, 70}, .even = true, .size = {0}},
         {.parent = "stars", .trigger = Trigger::birth, .burst = 3000, .speed = {0, 20}, .size = {2}}});
    for (const double fraction : measure_sectors(draw_thinned(system, 100ms, 1200)))
        EXPECT_NEAR(fraction, 1.0 / 12, 0.01);
}

TEST_F(ParticleExactness, AFewEvenPointsCoverASphereOrADisc) {
    for (const Shape shape : {Shape::sphere, Shape::disc}) {
        for (const int count : {18, 24, 40}) {
            ParticleSystem system = create_particle_system(
                {{.burst = count, .shape = shape, .extent = {90, 90}, .even = true, .size = {2}}});
            const auto is_lit = [](double fraction) { return fraction > 0.01; };
            EXPECT_GE(
                std::ranges::count_if(measure_sectors(render_particles(fixture, system, 100ms)), is_lit), 11)
                << count;
        }
    }
}

TEST_F(ParticleExactness, NoParticleTunnelsThroughTheCornersOfBoxes) {
    const std::vector<Rect> walls{
        {{-52, -52}, {-50, 52}}, {{50, -52}, {52, 52}}, {{-52, -52}, {52, -50}}, {{-52, 50}, {52, 52}}};
    for (const bool has_floor : {false, true}) {
        ParticleSystem system =
            create_particle_system({{.burst = 4000,
                                     .life = {5},
                                     .speed = {100, 9000},
                                     .gravity = {0, 300},
                                     .floor = has_floor ? std::optional(50.0F) : std::nullopt,
                                     .boxes = {walls.begin(), walls.end() - (has_floor ? 1 : 0)},
                                     .bounce = 1,
                                     .friction = 0,
                                     .size = {2}}});
        const HdrImage light = render_particles(fixture, system, 1008ms);
        EXPECT_NEAR(light.estimate_disc_count(2), 4000, 120);
        EXPECT_EQ(light.get_weighted_mean([](glm::dvec2 position) {
            return glm::any(glm::greaterThan(glm::abs(position - hdr_image_center), glm::dvec2(52))) ? 1.0
                                                                                                     : 0.0;
        }),
                  0);
    }
}

TEST_F(ParticleExactness, PlayScaleDoesNotMoveTheFloor) {
    const Emitter drop{.burst = 1, .life = {5}, .gravity = {0, 400}, .floor = 40, .bounce = 0, .size = {6}};
    for (const auto& [scale, obstacle_scale] : {std::pair(0.5F, 1.0F), {2.0F, 1.0F}, {2.0F, 1.5F}}) {
        ParticleSystem system = create_particle_system(
            {drop}, {{.position = hdr_image_center, .scale = scale, .obstacle_scale = obstacle_scale}});
        EXPECT_NEAR(render_particles(fixture, system, 2s).get_centroid().y, 100 + 40 * obstacle_scale, 0.3)
            << scale;
    }
}

TEST_F(ParticleExactness, AspectWidensAParticleAndAlignRotatesItToItsDirection) {
    Emitter emitter{.burst = 1, .speed = {10}, .direction = {90}, .size = {20}, .aspect = 3};
    ParticleSystem wide = create_particle_system({emitter});
    const glm::dvec2 spread = render_particles(fixture, wide, 100ms).get_standard_deviation();
    EXPECT_NEAR(spread.x / spread.y, 3, 0.02);
    emitter.align = true;
    ParticleSystem tall = create_particle_system({emitter});
    EXPECT_NEAR(render_particles(fixture, tall, 100ms).get_standard_deviation().y, spread.x, 0.02);
}

TEST_F(ParticleExactness, MultiplyShowsItsOwnColorWhereTheTargetIsTransparent) {
    ParticleSystem system = create_particle_system(
        {{.burst = 1, .size = {60}, .color = {{1, 0.5F, 0, 1}}, .blend = Blend::multiply}},
        {{.position = {150.5F, 100.5F}}});
    system.advance(0s, 0s);
    for (const auto& [background, expected] :
         {std::pair(Color(0), Color(1, 0.5F, 0, 1)), {Color(0.6F, 0.6F, 0.6F, 1), Color(0.6F, 0.3F, 0, 1)}}) {
        const auto draw_contents = [&](Canvas& canvas) {
            canvas.set_background(background);
            canvas.draw(system);
        };
        EXPECT_LT(glm::distance(draw_light(draw_contents, 0s).get_pixel(hdr_image_center), expected), 0.01F);
    }
}

TEST_F(ParticleExactness, AnErasingBlendMakesTheTargetTransparent) {
    ParticleSystem system = create_particle_system({{.burst = 1,
                                                     .size = {60},
                                                     .blend = Blend::custom,
                                                     .source_factor = BlendFactor::zero,
                                                     .target_factor = BlendFactor::one_minus_source_alpha}},
                                                   {{.position = {150.5F, 100.5F}}});
    system.advance(0s, 0s);
    for (const Color background : {Color(0), Color(1)}) {
        const auto draw_contents = [&](Canvas& canvas) {
            canvas.set_background(background);
            canvas.draw(system);
        };
        EXPECT_LT(glm::length(draw_light(draw_contents, 0s).get_pixel(hdr_image_center)), 0.01F);
    }
}

}  // namespace
}  // namespace bulkkot
