#include "render/software/blitter.hpp"

namespace bulkkot::software {

void Blitter::blit(const PixelRect& texels, glm::ivec2 texture_size, gl::PipelineState state,
                   RenderContext& context) {
    // llvmpipe copies whole rows if the step is exactly one texel, but it rounds the step down.
    constexpr float step_bias = 1.000005F;
    const glm::vec2 size(texture_size);
    programs_.use("").set_uniform("u_source_rect", glm::vec4(glm::vec2(texels.min) / size,
                                                             glm::vec2(texels.size()) * step_bias / size));
    state.sampler =
        texels.size() == state.viewport.size() ? gl::SamplerMode::nearest : gl::SamplerMode::linear;
    context.pipeline.apply_state(state);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    ++context.stats.draw_calls;
}

}  // namespace bulkkot::software
