#include <gtest/gtest.h>

#include <algorithm>
#include <complex>
#include <format>

#include "particles/particle_bounds.hpp"
#include "tests/support/hdr_image.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;
using test::hdr_image_center;
using test::HdrImage;

struct Effects : testing::Test {
    test::RenderFixture fixture{test::hdr_image_size, PixelFormat::rgba32f};

    HdrImage render_emitters(std::vector<Emitter> emitters, Duration time = 0s,
                             const Play& play = {.position = hdr_image_center}) {
        ParticleSystem system = create_particle_system(std::move(emitters), {play});
        return render_particles(fixture, system, time);
    }
};

testing::AssertionResult is_near(glm::dvec2 actual, glm::dvec2 expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << std::format("({}, {}) is not ({}, {})", actual.x, actual.y, expected.x, expected.y);
}

EffectImage create_effect_image(glm::ivec2 size, const auto& get_pixel) {
    return {std::make_shared<const Image>(generate_image(size, get_pixel))};
}

EffectImage create_solid_image(Pixel color) {
    return {std::make_shared<const Image>(glm::ivec2(2), color)};
}

TEST_F(Effects, EachShapeHasTheExpectedStandardDeviation) {
    const glm::dvec2 extent{90, 60};
    for (const bool even : {false, true}) {
        for (const auto& [shape, mean_square] : {std::pair(Shape::line, glm::dvec2(1.0 / 3, 0)),
                                                 {Shape::rectangle, glm::dvec2(1.0 / 3)},
                                                 {Shape::ring, glm::dvec2(0.5)},
                                                 {Shape::disc, glm::dvec2(0.25)},
                                                 {Shape::sphere, glm::dvec2(1.0 / 3)}}) {
            const HdrImage actual = render_emitters({{.burst = 40'000,
                                                      .shape = shape,
                                                      .extent = extent,
                                                      .offset = {20, -10},
                                                      .even = even,
                                                      .size = {2}}});
            EXPECT_TRUE(is_near(actual.get_centroid(), hdr_image_center + glm::dvec2(20, -10), 0.8))
                << static_cast<int>(shape);
            EXPECT_TRUE(is_near(actual.get_standard_deviation(), extent * glm::sqrt(mean_square), 0.8))
                << static_cast<int>(shape);
        }
    }
}

TEST_F(Effects, AnEvenRingFollowsTiltRotationAndScale) {
    const HdrImage actual =
        render_emitters({{.burst = 4, .shape = Shape::ring, .extent = {40, 40}, .tilt = {60}, .even = true}},
                        0s, {.position = hdr_image_center, .rotation = pi / 2, .scale = 2});
    for (const glm::ivec2 corner : {glm::ivec2(28, 57), {-28, 57}, {28, -57}, {-28, -57}})
        EXPECT_GT(actual.get_pixel(glm::ivec2(hdr_image_center) + corner).r, 0.8F);
    EXPECT_NEAR(actual.estimate_disc_count(8), 4, 0.1);
}

TEST_F(Effects, PictureAndTextShapesDeterminePositionsAndColors) {
    const EffectImage picture = create_effect_image({40, 20}, [](glm::ivec2 point) {
        return point.x < 10 ? Pixel(255, 0, 0, 255) : Pixel(0, 0, 255, point.x < 30 ? 0 : 128);
    });
    const HdrImage actual = render_emitters(
        {{.burst = 30'000, .shape = Shape::picture, .picture = picture, .extent = {100, 100}, .size = {2}}});
    EXPECT_TRUE(is_near(actual.get_centroid(), hdr_image_center - glm::dvec2(75, 0), 0.7));
    EXPECT_TRUE(is_near(actual.get_standard_deviation(), glm::dvec2(50, 100) / std::sqrt(12), 0.7));
    EXPECT_NEAR(actual.get_sum().b / actual.get_sum().r, 0.5, 0.03);

    const auto render_text = [&](const char* text) {
        return render_emitters({{.burst = 30'000, .shape = Shape::text, .text = text, .extent = {90, 90}}});
    };
    EXPECT_EQ(render_text("ㅇ").get_pixel(hdr_image_center).r, 0);
    EXPECT_GT(render_text("ㅡ").get_standard_deviation().x, 8 * render_text("ㅡ").get_standard_deviation().y);
    EXPECT_GT(render_text("ㅣ").get_standard_deviation().y, 8 * render_text("ㅣ").get_standard_deviation().x);
    EXPECT_EQ(render_text(" ").get_sum().r, 0);
}

TEST_F(Effects, APictureShapeKeepsItsAspectRatio) {
    const HdrImage actual = render_emitters({{.burst = 30'000,
                                              .shape = Shape::picture,
                                              .picture = create_solid_image(Pixel(255)),
                                              .extent = {100, 30},
                                              .size = {2}}});
    EXPECT_TRUE(is_near(actual.get_standard_deviation(), glm::dvec2(60) / std::sqrt(12), 0.5));
}

TEST_F(Effects, SubpixelTexturesKeepTheirIntensityInACustomBlend) {
    const HdrImage actual = render_emitters({{.burst = 40'000,
                                              .speed = {0, 90},
                                              .size = {0.5F},
                                              .texture = create_solid_image(Pixel(255)),
                                              .blend = Blend::custom}},
                                            900ms);
    EXPECT_NEAR(actual.get_sum().r, 10'000, 300);
}

TEST_F(Effects, HdrScreenBlendIsNeverNegative) {
    const HdrImage actual = render_emitters(
        {{.burst = 2, .size = {20}, .color = {{1, 0.5F, 0, 1}}, .brightness = 4, .blend = Blend::screen}});
    EXPECT_EQ(actual.get_pixel(hdr_image_center), Color(1, 1, 0, 1));
}

TEST_F(Effects, BrightParticlesDoNotQuantizeDimOnesInASplat) {
    fixture.renderer.particle_path = ParticlePath::splat;
    const HdrImage actual = render_emitters({{.burst = 1, .size = {20}, .brightness = 0.05F},
                                             {.burst = 1, .offset = {80, 0}, .brightness = 1000}});
    EXPECT_NEAR(actual.get_pixel(hdr_image_center).r, 0.05, 0.005);
}

TEST_F(Effects, AnOrbitRotatesAboutTheEmitterWhileItsRadiusChanges) {
    const HdrImage actual = render_emitters({{.burst = 1,
                                              .life = {2},
                                              .direction = {30},
                                              .orbit = {100},
                                              .orbit_radius = {90},
                                              .end_radius = Range{10},
                                              .size = {8}}},
                                            1500ms);
    const std::complex<double> expected = std::polar(30.0, (30 + 150) * std::numbers::pi / 180);
    EXPECT_TRUE(
        is_near(actual.get_centroid(), hdr_image_center + glm::dvec2(expected.real(), expected.imag()), 0.1));
}

TEST_F(Effects, ThreeLevelsOfSubEmittersMatchNumericalIntegration) {
    const std::vector<Emitter> chain{{.name = "a",
                                      .burst = 1,
                                      .life = {0.5F},
                                      .speed = {200},
                                      .direction = {0},
                                      .gravity = {0, -80},
                                      .drag = 1,
                                      .size = {0}},
                                     {.name = "b",
                                      .parent = "a",
                                      .trigger = Trigger::death,
                                      .burst = 1,
                                      .inherit = 0.5F,
                                      .life = {1},
                                      .gravity = {0, 120},
                                      .size = {0}},
                                     {.name = "c",
                                      .parent = "b",
                                      .trigger = Trigger::birth,
                                      .burst = 1,
                                      .delay = 0.25F,
                                      .inherit = 1,
                                      .life = {0.5F},
                                      .drag = 2,
                                      .size = {0}},
                                     {.parent = "c",
                                      .trigger = Trigger::death,
                                      .burst = 3,
                                      .inherit = -1,
                                      .speed = {30},
                                      .direction = {90},
                                      .size = {8}}};
    glm::dvec2 position{40, 100};
    glm::dvec2 velocity{200, 0};
    const auto integrate = [&](double seconds, glm::dvec2 gravity, double drag) {
        for (long step = 0; step < std::lround(seconds * 1e5); ++step)
            position += (velocity += (gravity - drag * velocity) * 1e-5) * 1e-5;
    };
    integrate(0.5, {0, -80}, 1);
    velocity /= 2;
    integrate(0.25, {0, 120}, 0);
    integrate(0.5, {}, 2);
    velocity = glm::dvec2(0, 30) - velocity;
    integrate(0.75, {}, 0);

    const HdrImage actual = render_emitters(chain, 2s, {.position = {40, 100}});
    EXPECT_TRUE(is_near(actual.get_centroid(), position, 0.1));
    EXPECT_NEAR(actual.estimate_disc_count(8), 3, 0.05);
    EXPECT_EQ(render_emitters(chain, 1240ms).get_sum().r, 0);
    EXPECT_EQ(render_emitters(chain, 2260ms).get_sum().r, 0);
}

TEST_F(Effects, ATrailHasRateTimesLifeParticlesAndOutlivesItsParent) {
    const std::vector<Emitter> comet{
        {.name = "head", .burst = 100, .life = {2}, .speed = {100}, .direction = {0}, .size = {0}},
        {.parent = "head", .rate = 80, .life = {0.5F}}};
    for (const auto& [time, count, expected_center] :
         {std::tuple(250ms, 20, 12.5), {1500ms, 40, 125}, {2250ms, 20, 187.5}}) {
        const HdrImage actual = render_emitters(comet, time, {.position = {20, 100}});
        EXPECT_NEAR(actual.estimate_disc_count(4) / 100, count, 0.025 * count);
        EXPECT_NEAR(actual.get_centroid().x - 20, expected_center, 0.5);
    }
}

TEST_F(Effects, NothingIsDrawnOutsideTheCullingBounds) {
    ParticleSystem system = create_particle_system({{.name = "a",
                                                     .rate = 300,
                                                     .inherit = 1,
                                                     .shape = Shape::rectangle,
                                                     .extent = {6, 4},
                                                     .offset = {5, 0},
                                                     .life = {0.2F, 0.5F},
                                                     .speed = {0, 20},
                                                     .expand = {10},
                                                     .gravity = {0, 70},
                                                     .drag = 1,
                                                     .orbit = {90},
                                                     .orbit_radius = {4},
                                                     .size = {0}},
                                                    {.parent = "a",
                                                     .rate = 40,
                                                     .inherit = 0.5F,
                                                     .life = {0.3F},
                                                     .speed = {0, 20},
                                                     .drag = 3,
                                                     .wind = {-30, 0}}},
                                                   {{.position = hdr_image_center, .velocity = {20, -20}}});
    const HdrImage actual = render_particles(fixture, system, 2s);
    const Rect bounds = collect_batches(system, 2s, {{0, 0}, test::hdr_image_size}).at(0).bounds;
    EXPECT_LT(bounds.size().x, 200);
    EXPECT_EQ(actual.get_weighted_mean([&](glm::dvec2 point) { return bounds.contains(point) ? 0.0 : 1.0; }),
              0);
}

TEST_F(Effects, OverlappingPlaysAreIndependent) {
    const Emitter sparks{.burst = 20, .speed = {0, 90}};
    ParticleSystem both =
        create_particle_system({sparks}, {{.position = hdr_image_center}, {.position = hdr_image_center}});
    const HdrImage actual = render_particles(fixture, both, 900ms);
    EXPECT_NEAR(actual.estimate_disc_count(4), 40, 0.5);
    EXPECT_GT(glm::distance(actual.get_centroid(), render_emitters({sparks}, 900ms).get_centroid()), 0.5);
}

TEST_F(Effects, AThousandPlaysShareOneDrawCall) {
    ParticleSystem many = create_particle_system({{.rate = 50, .burst = 50, .speed = {0, 9}}}, {});
    for (int i = 0; i < 1000; ++i) many.play({.start = -i * 1ms, .position = {20 + i % 250, 100}});
    fixture.renderer.particle_path = ParticlePath::instanced;
    EXPECT_EQ(render_particles(fixture, many, 0s).stats.draw_calls, 1);
}

TEST_F(Effects, TheDrawnParticleCountMatchesThePoolSize) {
    for (const Duration time : {700ms, 3000ms})
        EXPECT_NEAR(render_emitters(
                        {{.rate = 5000, .pool = 300, .life = {-1, 2}, .speed = {0, 30}, .size = {6}}}, time)
                        .estimate_disc_count(6),
                    299, 2);
}

TEST_F(Effects, FlickerHasARandomPhasePerParticle) {
    // A triangle with half its height cut off is lit for 1/4 + 1/4 / 3 of the beat.
    const Emitter strobe{.burst = 20'000, .speed = {0, 90}, .flicker = 1, .flicker_duty = 0.5F};
    for (const Duration time : {500ms, 540ms, 580ms})
        EXPECT_NEAR(render_emitters({strobe}, time).estimate_disc_count(4) / 20'000, 1.0 / 3, 0.015);
}

TEST_F(Effects, HueRotatesRedToGreenAndAPlayRecolors) {
    const Emitter red{.burst = 1, .size = {20}, .color = {{1, 0, 0, 1}}, .recolor = true, .hue = {120}};
    EXPECT_LT(glm::distance(glm::vec3(render_emitters({red}).get_pixel(hdr_image_center)), {0, 1, 0}), 0.02F);
    EXPECT_LT(glm::distance(
                  glm::vec3(render_emitters({red}, 0s, {.position = hdr_image_center, .color = {{0, 1, 0}}})
                                .get_pixel(hdr_image_center)),
                  {0, 0, 1}),
              0.02F);
}

TEST_F(Effects, AFlipBookPlaysUprightWithoutBleeding) {
    // Frames 0 to 3 have that many quarters of red, and each is green along its top.
    const EffectImage flip_book = create_effect_image({16, 16}, [](glm::ivec2 point) {
        return Pixel((point.x / 8 + point.y / 8 * 2) * 64, point.y % 8 < 4 ? 255 : 0, 0, 255);
    });
    Emitter emitter{.burst = 1, .life = {4}, .size = {80}, .texture = flip_book, .frames = {2, 2}};
    for (int frame = 0; frame < 4; ++frame) {
        const HdrImage actual = render_emitters({emitter}, frame * 1s + 500ms);
        EXPECT_NEAR(actual.get_pixel({110, 60}).r, frame / 4.0, 0.01);
        EXPECT_NEAR(actual.get_pixel({189, 139}).r, frame / 4.0, 0.01);
        EXPECT_NEAR(actual.get_pixel({110, 60}).g - actual.get_pixel({189, 139}).g, 1, 0.01);
    }
    emitter.frame_rate = 10;
    emitter.spin = {90 / 0.65F};
    const HdrImage rotated = render_emitters({emitter}, 650ms);
    EXPECT_NEAR(rotated.get_pixel({180, 100}).r, 0.5, 0.01);
    EXPECT_NEAR(rotated.get_pixel({180, 100}).g - rotated.get_pixel({120, 100}).g, 1, 0.01) << "clockwise";
}

TEST_F(Effects, StretchLengthensAlongTheVelocity) {
    const HdrImage actual = render_emitters({{.burst = 1,
                                              .speed = {100},
                                              .direction = {0},
                                              .gravity = {-200, 400},
                                              .size = {10},
                                              .stretch = 0.25F,
                                              .texture = create_solid_image(Pixel(255))}},
                                            500ms);
    EXPECT_TRUE(is_near(actual.get_standard_deviation(), glm::dvec2(10, 60) / std::sqrt(12), 0.2));
}

TEST_F(Effects, EachBlendModeMatchesItsEquationBetweenSpriteLayers) {
    const Color background{0.2F, 0.4F, 0.8F, 1};
    const glm::vec3 destination(background);
    const glm::vec3 source(0.3F, 0.1F, 0.2F);
    for (const auto& [blend, expected] : {std::pair(Blend::add, destination + source),
                                          {Blend::alpha, destination / 2.0F + source},
                                          {Blend::screen, source + destination * (1.0F - source)},
                                          {Blend::multiply, destination * (source + 0.5F)},
                                          {Blend::subtract, destination - source},
                                          {Blend::custom, source * 2.0F * destination}}) {
        ParticleSystem system = create_particle_system({{.burst = 1,
                                                         .size = {60},
                                                         .color = {{source * 2.0F, 0.5F}},
                                                         .texture = create_solid_image(Pixel(255)),
                                                         .blend = blend,
                                                         .source_factor = BlendFactor::target_color,
                                                         .target_factor = BlendFactor::zero}});
        system.advance(0s, 0s);
        fixture.draw([&](Canvas& canvas) {
            canvas.box({{160, 0}, {300, 200}}, 0, {Color(1), 2});
            canvas.draw(system, 1);
            canvas.box({{0, 0}, {300, 200}}, 0, {background});
        });
        const HdrImage actual{read_float_pixels(fixture.target.get_surface())};
        EXPECT_LT(glm::distance(glm::vec3(actual.get_pixel(hdr_image_center)), expected), 0.01F)
            << static_cast<int>(blend);
        EXPECT_EQ(actual.get_pixel({170, 100}), Color(1));
    }
}

TEST_F(Effects, TheParticleLimitThinsAndSetsTheStatsFlag) {
    ParticleSystem system = create_particle_system({{.rate = 8000, .burst = 4000, .speed = {0, 90}}});
    EXPECT_FALSE(render_particles(fixture, system, 500ms).stats.thinned);
    const DrawStats stats = fixture.draw(
        [&](Canvas& canvas) {
            canvas.set_particle_limit({.particles = 1000});
            canvas.draw(system);
        },
        500ms);
    EXPECT_TRUE(stats.thinned);
    EXPECT_NEAR(HdrImage{read_float_pixels(fixture.target.get_surface())}.estimate_disc_count(4), 1000, 5);
}

TEST_F(Effects, BloomSpreadsBrightLightAndToneMappingKeepsItsHue) {
    const auto render_with_bloom = [&](float brightness, float bloom) {
        ParticleSystem system = create_particle_system(
            {{.burst = 1, .size = {12}, .color = {{1, 0.25F, 0, 1}}, .brightness = brightness}});
        system.advance(0s, 0s);
        fixture.draw([&](Canvas& canvas) {
            canvas.set_bloom(bloom);
            canvas.draw(system);
        });
        return HdrImage{read_float_pixels(fixture.target.get_surface())};
    };
    EXPECT_NEAR(render_with_bloom(0.9F, 0).get_pixel(hdr_image_center).r, 0.9, 0.02)
        << "light up to white is left alone";
    const Color bright = render_with_bloom(1.5F, 0.5F).get_pixel(hdr_image_center);
    EXPECT_NEAR(bright.g / bright.r, 0.28, 0.03);
    EXPECT_LT(bright.b, render_with_bloom(4, 0.5F).get_pixel(hdr_image_center).b);
    EXPECT_NEAR(render_with_bloom(1000, 1).get_pixel(hdr_image_center).b, 1, 0.01);
    EXPECT_EQ(render_with_bloom(8, 0).get_pixel({175, 100}).r, 0);
    EXPECT_GT(render_with_bloom(8, 1).get_pixel({175, 100}).r, 0.02);
}

}  // namespace
}  // namespace bulkkot
