#include <gtest/gtest.h>

#include "bulkkot/core/random.hpp"
#include "tests/support/hdr_image.hpp"

// Compares each software-only path with plain instancing into a float target.

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using test::create_particle_system;

using test::hdr_image_size;

struct SoftwarePaths : testing::Test {
    test::RenderFixture fixture{hdr_image_size};

    /// The real device, reported as llvmpipe with `cores` cores, or as a GPU if `cores` is 0.
    [[nodiscard]] Device create_device(int cores) const {
        Device device = fixture.context.get_device();
        device.is_software = cores > 0;
        device.lockstep_core_count = device.lockstep_core_count > 0 ? cores : 0;
        return device;
    }

    /// Expects each pixel within `tolerance` 8-bit steps of the reference, and no bias in the sum.
    DrawStats expect_reference_image(const auto& draw_contents, ParticlePath path, float tolerance,
                                     int cores = 2) {
        Canvas canvas(fixture.assets, {hdr_image_size, 1, 500ms});
        draw_contents(canvas);
        const CommandList list = canvas.finish();
        const OffscreenSurface reference_target(hdr_image_size, PixelFormat::rgba32f);
        Renderer reference(create_device(0));
        reference.particle_path = ParticlePath::instanced;
        reference.draw(list, reference_target.get_surface());
        Renderer optimized(create_device(cores));
        optimized.particle_path = path;
        const DrawStats stats = optimized.draw(list, fixture.target.get_surface());

        const std::vector<Color> expected = read_float_pixels(reference_target.get_surface());
        const std::vector<Color> actual = read_float_pixels(fixture.target.get_surface());
        glm::dvec4 expected_sum{};
        glm::dvec4 actual_sum{};
        float max_error = 0;
        for (std::size_t i = 0; i < actual.size(); ++i) {
            const Color error = glm::abs(glm::min(expected[i], 1.0F) - actual[i]) * 255.0F;
            max_error = std::max({max_error, error.r, error.g, error.b, error.a});
            expected_sum += glm::min(expected[i], 1.0F);
            actual_sum += actual[i];
        }
        EXPECT_LE(max_error, tolerance);
        for (int channel = 0; channel < 4; ++channel)
            EXPECT_NEAR(actual_sum[channel], expected_sum[channel], 0.03 * expected_sum[channel]) << channel;
        EXPECT_GT(expected_sum.r, 0);
        return stats;
    }

    DrawStats expect_reference_particles(ParticleSystem system, ParticlePath path, float tolerance,
                                         int cores = 2) {
        system.advance(500ms, 500ms);
        const DrawStats stats =
            expect_reference_image([&](Canvas& canvas) { canvas.draw(system); }, path, tolerance, cores);
        EXPECT_EQ(path == ParticlePath::splat ? stats.instanced_particles : stats.splatted_particles, 0);
        return stats;
    }

    /// A ring with a translucent rim and a notch, with a different color in each quadrant.
    Picture create_notched_ring(Filter filter) {
        return fixture.assets.atlas.add(
            generate_image({24, 20},
                           [](glm::ivec2 texel) {
                               const float radius = glm::length((glm::vec2(texel) - glm::vec2(11.5F, 9.5F)) /
                                                                glm::vec2(12, 10));
                               const bool is_transparent =
                                   radius > 1 || radius < 0.2F || (texel.x > 15 && texel.y < 6);
                               return Pixel(texel.x < 12 ? 255 : 90, texel.y < 10 ? 255 : 40, 160,
                                            is_transparent  ? 0
                                            : radius > 0.9F ? 120
                                                            : 255);
                           }),
            {.filter = filter});
    }
};

/// On any other driver, ParticlePath::splat selects the atomic splat, which these tests are not about.
struct LockstepSplatPath : SoftwarePaths {
protected:
    void SetUp() override {
        const Device& device = fixture.context.get_device();
        if (device.lockstep_core_count == 0)
            GTEST_SKIP() << "the lockstep splat needs llvmpipe, not " << device.renderer;
        ASSERT_TRUE(device.has_compute) << "the lockstep splat needs OpenGL 4.3";
    }
};

TEST_F(LockstepSplatPath, DrawsEverySizeWithAnyCoreCount) {
    for (const auto& [diameter, cores] :
         {std::pair(0.7F, 1), {2.0F, 2}, {2.5F, 3}, {6.0F, 16}, {7.3F, 2}, {32.0F, 5}}) {
        SCOPED_TRACE(diameter);
        const Emitter emitter{.burst = diameter < 8 ? 9000 : 300,
                              .speed = {0, 400},
                              .size = {diameter / 2, diameter},
                              .color = {{0.6F, 0.8F, 1, 0.3F}}};
        const DrawStats stats = expect_reference_particles(
            create_particle_system({emitter}, {{.position = {20, 30}}, {.position = {280, 190}}}),
            ParticlePath::splat, 9, cores);
        EXPECT_GT(stats.splatted_particles, 0);
    }
}

TEST_F(LockstepSplatPath, LosesNoUpdateWhenAllThreadsConflict) {
    // Each particle adds exactly one step to the pixel at its center.
    for (const int count : {8, 100, 255, 300, 70'000}) {
        const Emitter emitter{.burst = count, .size = {1}, .color = {{1, 0, 1, 1}}, .brightness = 1 / 255.0F};
        expect_reference_particles(create_particle_system({emitter}, {{.position = {10.5F, 20.5F}}}),
                                   ParticlePath::splat, 0.5F);
    }
    // Blocks that overlap only in part.
    expect_reference_particles(
        create_particle_system({{.burst = 3000, .speed = {0, 9}, .size = {5}, .brightness = 0.001F}}),
        ParticlePath::splat, 25);
}

TEST_F(LockstepSplatPath, SaturatesEachChannelIndependently) {
    for (const float brightness : {1.0F, 9.0F}) {
        const Emitter emitter{.burst = 600,
                              .speed = {0, 40},
                              .size = {6},
                              .color = {{1, 0.05F, 0.4F, 1}},
                              .brightness = brightness};
        expect_reference_particles(create_particle_system({emitter}), ParticlePath::splat, 9);
    }
}

TEST_F(LockstepSplatPath, DrawsChildrenSteppedParticlesAndManySmallPlays) {
    const Emitter stars{.name = "stars",
                        .rate = 200,
                        .burst = 30,
                        .life = {0.3F, 1},
                        .speed = {20, 90},
                        .size = {1, 6},
                        .brightness = 0.4F};
    const Emitter trails{.parent = "stars", .rate = 40, .life = {0.3F}, .size = {2}, .brightness = 0.1F};
    const Emitter swirl{.burst = 500, .speed = {0, 90}, .tangential = {300}, .size = {3}, .brightness = 0.2F};
    expect_reference_particles(
        create_particle_system({stars, trails, swirl}, {{.position = {70, 50}}, {.position = {240, 150}}}),
        ParticlePath::splat, 9);
    ParticleSystem many =
        create_particle_system({{.burst = 3, .speed = {0, 20}, .size = {2}, .brightness = 0.05F}}, {});
    for (int i = 0; i < 70'000; ++i) many.play({.position = {i % 300, i % 199}});
    expect_reference_particles(std::move(many), ParticlePath::splat, 7);
}

TEST_F(SoftwarePaths, RectanglesDrawDiscsAndTexturesInEachBlend) {
    const auto gradient = std::make_shared<const Image>(generate_image({16, 16}, [](glm::ivec2 texel) {
        const float fade = std::max(1 - glm::length(glm::vec2(texel) - 7.5F) / 7.5F, 0.0F);
        return Pixel(255, 16 * texel.x, 16 * texel.y, static_cast<int>(255 * fade));
    }));
    for (const Blend blend : {Blend::add, Blend::alpha, Blend::screen}) {
        // The small batch is filtered per pixel, and the large one is prefiltered.
        for (const int count : {40, 1500}) {
            Emitter emitter{.burst = count,
                            .life = {0.3F, 1},
                            .speed = {100, 500},
                            .size = {10, 30},
                            .color = {{1, 0.7F, 0.4F, 0.6F}},
                            .blend = blend};
            expect_reference_particles(create_particle_system({emitter}), ParticlePath::instanced, 12);
            emitter.texture = {gradient};
            expect_reference_particles(create_particle_system({emitter}), ParticlePath::instanced, 12);
        }
    }
}

TEST_F(SoftwarePaths, OcclusionCullingDoesNotChangeTheImage) {
    for (const Filter filter : {Filter::nearest, Filter::smooth}) {
        const Picture ring = create_notched_ring(filter);
        const auto draw_sprites = [&](Canvas& canvas) {
            Random random("crowd");
            for (int i = 0; i < 2500; ++i) {
                canvas.draw(
                    ring,
                    {.position =
                         glm::floor(glm::vec2(random.uniform(-20, 320), random.uniform(-20, 220)) * 4.0F) /
                             4.0F +
                         0.125F,
                     .scale = glm::vec2(filter == Filter::smooth ? random.uniform(0.7F, 2)
                                                                 : static_cast<float>(1 + i % 2)),
                     .flip_x = random.chance(0.5F),
                     .flip_y = random.chance(0.2F),
                     .tint = {random.uniform(), random.uniform(), 1, random.chance(0.2F) ? 0.5F : 1}});
            }
        };
        const DrawStats stats = expect_reference_image(draw_sprites, ParticlePath::automatic, 5);
        EXPECT_EQ(stats.sprites, 2500);
        EXPECT_LT(stats.uploaded_bytes, 1250 * std::int64_t{sizeof(Quad)});
    }
}

TEST_F(SoftwarePaths, ALargeRunOfPicturesAmongShapesKeepsItsOrder) {
    const Picture ring = create_notched_ring(Filter::smooth);
    const DrawStats stats = expect_reference_image(
        [&](Canvas& canvas) {
            canvas.disc({150, 100}, 90, {rgb(0xFF0000)});
            canvas.draw(ring, {.position = {150, 100}, .scale = glm::vec2(16), .tint = {1, 1, 1, 0.9F}});
            canvas.disc({100, 100}, 30, {rgb(0x0000FF)});
        },
        ParticlePath::automatic, 4);
    EXPECT_EQ(stats.draw_calls, 3);
    EXPECT_EQ((fixture.read_pixels()[{150, 100}]), Pixel(255, 0, 0, 255));
    EXPECT_EQ((fixture.read_pixels()[{100, 100}]), Pixel(0, 0, 255, 255));
}

}  // namespace
}  // namespace bulkkot
