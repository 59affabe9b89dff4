#include <gtest/gtest.h>

#include "render/particles/particle_backend.hpp"
#include "render/software/lockstep_splat.hpp"
#include "tests/support/hdr_image.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

/// Nothing is drawn, so the device may claim features that the driver lacks.
struct ComputePathChoice : testing::Test {
    HeadlessContext gl_context;
    Device device{.has_compute = true,
                  .has_cost_model = true,
                  .max_point_size = 64,
                  .max_storage_bytes = 1 << 27,
                  .max_texture_side = 16384,
                  .max_buffer_texels = 1 << 27};
    std::optional<PixelRect> clip;

    ParticlePath choose_path(int count, float diameter, Blend blend = Blend::add,
                             ParticlePath requested_path = ParticlePath::automatic) {
        ParticleSystem system = test::create_particle_system(
            {{.burst = count, .speed = {0, 2000}, .size = {diameter}, .blend = blend}});
        system.advance(900ms, 900ms);
        const TexturedParticleBatch batch{collect_batches(system, 900ms, {{0, 0}, {1920, 1080}}).at(0)};

        gl::Pipeline pipeline;
        std::map<unsigned, std::int64_t> stream_sizes;
        const RenderContext context{.device = device,
                                    .pipeline = pipeline,
                                    .stream_sizes = stream_sizes,
                                    .surface = {.size = {1920, 1080}, .image_texture = 1},
                                    .clip = clip};
        TileRasterizer rasterizer;
        ParticleBackend backend(device, rasterizer);
        const ParticlePaths paths = backend.get_paths(context);
        EXPECT_EQ(dynamic_cast<software::LockstepSplat*>(&paths.splat) != nullptr,
                  device.lockstep_core_count > 0);

        std::vector<const ParticleRenderer*> chosen;
        choose_paths(std::array{&batch}, requested_path, paths, context,
                     [&](const ParticleRenderer& renderer, Batches) { chosen.push_back(&renderer); });
        EXPECT_EQ(chosen.size(), 1U);
        if (chosen.at(0) == &paths.tiled) return ParticlePath::tiled;
        return chosen.at(0) == &paths.splat ? ParticlePath::splat : ParticlePath::instanced;
    }
};

TEST_F(ComputePathChoice, DependsOnParticleCountAndSize) {
    for (const int core_count : {2, 0}) {
        device.is_software = core_count > 0;
        device.lockstep_core_count = core_count;
        EXPECT_EQ(choose_path(1'000'000, 2), ParticlePath::splat);
        EXPECT_EQ(choose_path(2000, 2), ParticlePath::instanced);
        EXPECT_FALSE(device.is_software && choose_path(1'000'000, 30) == ParticlePath::splat);
        EXPECT_EQ(choose_path(10, 24, Blend::add, ParticlePath::splat), ParticlePath::splat);
        EXPECT_EQ(choose_path(10, 33, Blend::add, ParticlePath::splat), ParticlePath::instanced);
    }
}

TEST_F(ComputePathChoice, FallsBackToInstancingOnALimitedDevice) {
    device.max_storage_bytes = 1 << 24;
    EXPECT_EQ(choose_path(1'000'000, 2), ParticlePath::instanced);
    device = {.has_compute = false};
    EXPECT_EQ(choose_path(1'000'000, 2, Blend::add, ParticlePath::splat), ParticlePath::instanced);
}

TEST_F(ComputePathChoice, InstancesClippedCommands) {
    clip = {{0, 0}, {100, 100}};
    for (const ParticlePath path : {ParticlePath::splat, ParticlePath::tiled})
        EXPECT_EQ(choose_path(1'000'000, 2, Blend::add, path), ParticlePath::instanced);
}

TEST_F(ComputePathChoice, InstancesByDefaultWithoutACostModel) {
    device.has_cost_model = false;
    EXPECT_EQ(choose_path(10'000, 32, Blend::alpha), ParticlePath::instanced);
    EXPECT_EQ(choose_path(1'000'000, 2), ParticlePath::instanced);
    EXPECT_EQ(choose_path(1'000'000, 2, Blend::add, ParticlePath::splat), ParticlePath::splat);
}

TEST_F(ComputePathChoice, TilesOverdrawOnlyOnAGpu) {
    EXPECT_EQ(choose_path(10'000, 32, Blend::alpha), ParticlePath::tiled);
    EXPECT_EQ(choose_path(10, 8, Blend::alpha), ParticlePath::instanced);
    EXPECT_EQ(choose_path(10'000'000, 2), ParticlePath::splat);
    device.is_software = true;
    EXPECT_EQ(choose_path(10'000, 32, Blend::alpha), ParticlePath::instanced);
}

}  // namespace
}  // namespace bulkkot
