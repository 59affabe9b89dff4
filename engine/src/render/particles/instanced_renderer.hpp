#pragma once

#include "render/particles/emission_dispatcher.hpp"
#include "render/particles/particle_renderer.hpp"

namespace bulkkot {

/// Draws particles of any size, texture and blend mode as points or quads, on OpenGL 3.3.
class InstancedRenderer : public ParticleRenderer {
public:
    [[nodiscard]] bool supports(const TexturedParticleBatch&, const RenderContext&) const override {
        return true;
    }
    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;
    void draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) override;

protected:
    struct DrawSetup {
        /// The viewport, the texture and the sampler.
        gl::PipelineState state;
        int vertices_per_particle;
        /// In slots.
        std::int32_t max_instance_length;
    };

    /// Makes the program for `simulated` current.
    virtual DrawSetup prepare_batch(const SimulatedParticleBatch& simulated, RenderContext& context);

private:
    void draw_batch(const SimulatedParticleBatch& simulated, RenderContext& context);

    ParticleProgram program_{{"particle_instanced.vert", "particle_instanced.frag"}, 330};
    EmissionDispatcher emission_dispatcher_;
};

}  // namespace bulkkot
