#pragma once

#include <functional>

#include "render/particles/particle_program.hpp"

namespace bulkkot {

using Batches = std::span<const TexturedParticleBatch* const>;
/// Advances a batch of stepped particles to its time, and passes any other batch through.
using SimulateBatch = std::function<SimulatedParticleBatch(const TexturedParticleBatch&)>;

/// One way of drawing particles. All of them call `evaluate_billboard` in their shaders, and are tested
/// against InstancedRenderer, which supports every batch. Costs are estimated nanoseconds.
class ParticleRenderer {
public:
    virtual ~ParticleRenderer() = default;

    [[nodiscard]] virtual bool supports(const TexturedParticleBatch& batch,
                                        const RenderContext& context) const = 0;
    /// The cost that `batch` adds to a call of `draw`.
    [[nodiscard]] virtual double estimate_cost(const TexturedParticleBatch& batch,
                                               const RenderContext& context) const = 0;
    /// The cost of a call of `draw`, including what its batches share. For a splat it must precede
    /// `draw`, with the same batches, because `draw` may reuse its work.
    virtual double estimate_total_cost(Batches batches, const RenderContext& context) {
        double cost = 0;
        for (const TexturedParticleBatch* batch : batches) cost += estimate_cost(*batch, context);
        return cost;
    }
    virtual void draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) = 0;
    [[nodiscard]] virtual std::int64_t get_allocated_bytes() const { return 0; }
};

}  // namespace bulkkot
