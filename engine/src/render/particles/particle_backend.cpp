#include "render/particles/particle_backend.hpp"

#include <algorithm>

#include "render/software/cost_model.hpp"
#include "render/software/lockstep_splat.hpp"
#include "render/software/rectangle_renderer.hpp"
#include "render/software/team_kernels.hpp"

namespace bulkkot {

ParticleBackend::ParticleBackend(const Device& device, TileRasterizer& rasterizer)
    : tiled_(rasterizer, dispatcher_) {
    if (device.is_software) {
        simulator_ = std::make_unique<software::TeamSimulator>(dispatcher_);
        instanced_ = std::make_unique<software::RectangleRenderer>();
        atomic_splat_ = std::make_unique<software::TeamSplat>(dispatcher_);
        lockstep_splat_ = std::make_unique<software::LockstepSplat>();
    } else {
        max_run_count_ = BurstPool::get_max_page_count(device);
        simulator_ = std::make_unique<ParticleSimulator>(dispatcher_);
        instanced_ = std::make_unique<InstancedRenderer>();
        atomic_splat_ = std::make_unique<AtomicSplat>(dispatcher_);
    }
}

ParticlePaths ParticleBackend::get_paths(const RenderContext& context) {
    const bool uses_lockstep = lockstep_splat_ && software::supports_lockstep(context);
    return {*instanced_, uses_lockstep ? *lockstep_splat_ : *atomic_splat_, tiled_};
}

void ParticleBackend::draw_geometry(const ParticleGeometry& geometry, ParticlePath requested_path,
                                    RenderContext& context) {
    for (const TexturedParticleBatch& batch : geometry.batches)
        context.stats.live_particles += batch.slot_count + batch.culled_slot_count;

    std::vector<TexturedParticleBatch> expanded;
    const auto has_excess_runs = [&](const ParticleBatch& batch) {
        return batch.runs.size() > max_run_count_;
    };
    if (std::ranges::any_of(geometry.batches, has_excess_runs)) expanded = geometry.batches;
    for (TexturedParticleBatch& batch : expanded) expand_runs(batch);
    std::vector<const TexturedParticleBatch*> batches;
    for (const TexturedParticleBatch& batch : expanded.empty() ? geometry.batches : expanded)
        batches.push_back(&batch);

    const SimulateBatch simulate = [&](const TexturedParticleBatch& batch) {
        return batch.get_emitter().is_stepped() ? simulator_->simulate_batch(batch, context)
                                                : SimulatedParticleBatch{batch, batch.records};
    };
    choose_paths(batches, requested_path, get_paths(context), context,
                 [&](ParticleRenderer& renderer, Batches group) { renderer.draw(group, simulate, context); });
}

void ParticleBackend::release_unused() {
    simulator_->release_unused();
    dispatcher_.release_unused();
}

std::int64_t ParticleBackend::get_allocated_bytes() const {
    return dispatcher_.get_allocated_bytes() + simulator_->get_allocated_bytes() +
           instanced_->get_allocated_bytes() + atomic_splat_->get_allocated_bytes() +
           (lockstep_splat_ ? lockstep_splat_->get_allocated_bytes() : 0);
}

}  // namespace bulkkot
