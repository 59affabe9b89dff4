#pragma once

#include "gl/program.hpp"
#include "render/render_context.hpp"

namespace bulkkot::software {

/// Copies or scales a rectangle of a texture with llvmpipe's linear rasterizer.
class Blitter {
public:
    /// Draws `texels` of `state.texture` over `state.viewport`. It selects the sampler itself.
    void blit(const PixelRect& texels, glm::ivec2 texture_size, gl::PipelineState state,
              RenderContext& context);

private:
    gl::ProgramVariants programs_{{"blit.vert", "picture.frag"}, 330};
};

}  // namespace bulkkot::software
