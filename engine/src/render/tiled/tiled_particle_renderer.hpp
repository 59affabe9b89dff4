#pragma once

#include "render/particles/particle_renderer.hpp"
#include "render/particles/slot_dispatcher.hpp"
#include "render/tiled/tile_rasterizer.hpp"

namespace bulkkot {

/// Draws additive and alpha-blended particles with the tile rasterizer. Consecutive batches of one shader
/// variant share a dispatch, whatever their effects and blends.
class TiledParticleRenderer final : public ParticleRenderer {
public:
    TiledParticleRenderer(TileRasterizer& rasterizer, SlotDispatcher& dispatcher)
        : rasterizer_(&rasterizer), dispatcher_(&dispatcher) {}

    [[nodiscard]] bool supports(const TexturedParticleBatch& batch,
                                const RenderContext& context) const override;
    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;
    double estimate_total_cost(Batches batches, const RenderContext& context) override;

    /// The batches that have a texture must share its page.
    void draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) override;

private:
    /// Turns the first batches into primitives with one program, and returns how many batches that is.
    std::size_t add_primitives(Batches batches, const SimulateBatch& simulate, RenderContext& context);

    TileRasterizer* rasterizer_;
    SlotDispatcher* dispatcher_;
    ParticleProgram program_{{"tile_particles.comp"}, 430};
    std::vector<EmitterBlock> blocks_;
};

}  // namespace bulkkot
