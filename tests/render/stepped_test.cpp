#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/hdr_image.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;
using test::hdr_image_center;
using test::HdrImage;

/// With a compute shader, and with the transform feedback of OpenGL 3.3.
struct Stepped : testing::TestWithParam<bool> {
    test::RenderFixture fixture{test::hdr_image_size, PixelFormat::rgba32f};

    Stepped() {
        Device device = fixture.context.get_device();
        device.has_compute = GetParam();
        fixture.renderer = Renderer(device);
    }

    HdrImage render_emitter(const Emitter& emitter, Duration time) {
        ParticleSystem system = create_particle_system({emitter});
        return render_particles(fixture, system, time);
    }

    glm::dvec2 measure_position(const Emitter& emitter, Duration time) {
        return render_emitter(emitter, time).get_centroid() - hdr_image_center;
    }
};

double measure_difference(const HdrImage& actual, const HdrImage& expected) {
    double sum = 0;
    for (std::size_t i = 0; i < actual.pixels.size(); ++i)
        sum += std::abs(actual.pixels[i].r - expected.pixels[i].r);
    return sum / expected.get_sum().r;
}

TEST_P(Stepped, ForcesAndAttractorsMatchNumericalIntegration) {
    const Emitter emitter{.burst = 1,
                          .delay = 0.013F,
                          .offset = {30, 0},
                          .life = {9},
                          .speed = {60},
                          .direction = {90},
                          .gravity = {0, 15},
                          .drag = 0.8F,
                          .radial = {-120},
                          .tangential = {45},
                          .attractors = {{{-60, 20}, 50, 40}},
                          .size = {8}};
    glm::dvec2 position{30, 0};
    glm::dvec2 velocity{0, 60};
    // Over two seconds, so that the replay takes more than one pass.
    for (int step = 0; step < 309'100; ++step) {
        const glm::dvec2 outward = glm::normalize(position);
        const glm::dvec2 toward = glm::dvec2(-60, 20) - position;
        const double radii = glm::length(toward) / 40;
        const glm::dvec2 pull = glm::normalize(toward) * 50.0 * 2.0 * radii / (1 + radii * radii);
        velocity += (glm::dvec2(0, 15) - 120.0 * outward + 45.0 * glm::dvec2(-outward.y, outward.x) + pull -
                     0.8 * velocity) *
                    1e-5;
        position += velocity * 1e-5;
    }
    EXPECT_LT(glm::distance(measure_position(emitter, 3104ms), position), 0.25);
}

TEST_P(Stepped, ABallBouncesOffTheFloorAndComesToRest) {
    const Emitter ball{.burst = 1,
                       .life = {9},
                       .speed = {20},
                       .direction = {0},
                       .gravity = {0, 160},
                       .floor = 80,
                       .bounce = 0.5F,
                       .friction = 0,
                       .size = {8}};
    // It lands after 1 s at 160 px/s, and rises by a quarter of its fall in half the time.
    EXPECT_LT(glm::distance(measure_position(ball, 1500ms), {30, 60}), 1.2);
    EXPECT_LT(glm::distance(measure_position(ball, 5s), {100, 80}), 0.3);

    Emitter perfect = ball;
    perfect.bounce = 1;
    perfect.floor = 70;
    const Duration fourth_apex = from_seconds(8 * std::sqrt(2.0 * 70 / 160));
    perfect.speed = {0};
    EXPECT_NEAR(measure_position(perfect, fourth_apex).y, 0, 0.5) << "it gains no energy";

    Emitter sliding = ball;
    sliding.offset = {0, 80};
    sliding.speed = {80};
    sliding.friction = 0.25F;
    EXPECT_NEAR(measure_position(sliding, 5s).x, 80 * 80 / (2 * 0.25 * 160), 2);
}

TEST_P(Stepped, AFastParticleCannotPassThroughAThinBox) {
    const Emitter shot{.burst = 1,
                       .speed = {2000},
                       .direction = {0},
                       .boxes = {{{50, -20}, {51, 20}}},
                       .bounce = 0.25F,
                       .size = {8}};
    EXPECT_LT(glm::distance(measure_position(shot, 225ms), {-50, 0}), 0.2);
    Emitter wide = shot;
    wide.offset = {0, 30};
    EXPECT_LT(glm::distance(measure_position(wide, 60ms), {120, 30}), 0.2);
}

TEST_P(Stepped, TurbulenceScattersStationaryParticles) {
    Emitter dust{
        .burst = 500, .shape = Shape::line, .extent = {80, 0}, .turbulence = 1e-3F, .turbulence_size = 50};
    EXPECT_LT(render_emitter(dust, 900ms).get_standard_deviation().y, 1);
    dust.turbulence = 100;
    EXPECT_GT(render_emitter(dust, 900ms).get_standard_deviation().y, 5);
}

TEST_P(Stepped, TheImageIsIndependentOfFrameRateAndSeeking) {
    const Emitter stream{.rate = 700,
                         .burst = 150,
                         .bursts = 9,
                         .burst_gap = 0.31F,
                         .life = {0.4F, 0.9F},
                         .speed = {20, 90},
                         .tangential = {100, 200},
                         .turbulence = 50,
                         .floor = 30};
    const auto render_at_frame_rate = [&](double rate) {
        ParticleSystem system = create_particle_system(
            {stream}, {{.position = hdr_image_center}, {.start = 400ms, .position = {60, 60}}});
        for (Duration time{}; time < 1505ms; time += from_seconds(1 / rate)) {
            system.advance(time, time);
            fixture.draw([&](Canvas& canvas) { canvas.draw(system); }, time);
        }
        return render_particles(fixture, system, 1505ms);
    };
    const HdrImage seeked = render_at_frame_rate(0.1);
    for (const double rate : {7.0, 30.0, 144.0})
        EXPECT_LT(measure_difference(render_at_frame_rate(rate), seeked), 0.002) << rate;

    ParticleSystem system = create_particle_system({stream});
    const HdrImage early = render_particles(fixture, system, 700ms);
    EXPECT_GT(measure_difference(render_particles(fixture, system, 850ms), early), 0.3);
    EXPECT_LT(measure_difference(render_particles(fixture, system, 700ms), early), 0.002);
}

INSTANTIATE_TEST_SUITE_P(, Stepped, testing::Bool(),
                         [](const auto& test) { return test.param ? "compute" : "feedback"; });

}  // namespace
}  // namespace bulkkot
