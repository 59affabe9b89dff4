#pragma once

#include "render/particles/particle_simulator.hpp"
#include "render/particles/path_choice.hpp"
#include "render/tiled/tiled_particle_renderer.hpp"

namespace bulkkot {

/// Owns the simulator and the particle renderers that suit a device, and draws particle geometry with them.
class ParticleBackend {
public:
    ParticleBackend(const Device& device, TileRasterizer& rasterizer);

    [[nodiscard]] ParticlePaths get_paths(const RenderContext& context);
    void draw_geometry(const ParticleGeometry& geometry, ParticlePath requested_path, RenderContext& context);
    /// Call it once per frame.
    void release_unused();
    [[nodiscard]] std::int64_t get_allocated_bytes() const;

private:
    SlotDispatcher dispatcher_;
    /// A batch with more runs has them expanded into records.
    std::size_t max_run_count_ = 0;
    std::unique_ptr<ParticleSimulator> simulator_;
    std::unique_ptr<ParticleRenderer> instanced_;
    std::unique_ptr<ParticleRenderer> atomic_splat_;
    /// Null on a GPU.
    std::unique_ptr<ParticleRenderer> lockstep_splat_;
    TiledParticleRenderer tiled_;
};

}  // namespace bulkkot
