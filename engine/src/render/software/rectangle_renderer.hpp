#pragma once

#include "render/particles/instanced_renderer.hpp"
#include "render/software/blitter.hpp"

namespace bulkkot::software {

/// Instancing that draws large axis-aligned particles as rectangles of picture.frag, which llvmpipe's linear
/// rasterizer fills fastest.
class RectangleRenderer final : public InstancedRenderer {
public:
    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;
    [[nodiscard]] std::int64_t get_allocated_bytes() const override;

protected:
    DrawSetup prepare_batch(const SimulatedParticleBatch& simulated, RenderContext& context) override;

private:
    /// Sets the texture and the sampler of `state`, and returns the value of `u_source_rect`.
    glm::vec4 select_texture(const TexturedParticleBatch& batch, gl::PipelineState& state,
                             RenderContext& context);

    ParticleProgram rectangle_program_{{"particle_rectangle.vert", "picture.frag"}, 330};
    /// The soft disc of untextured particles.
    AtlasRegion disc_{};
    Blitter blitter_;
    std::optional<OffscreenSurface> prefiltered_;
};

}  // namespace bulkkot::software
