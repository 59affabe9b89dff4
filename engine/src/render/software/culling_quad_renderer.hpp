#pragma once

#include "render/quad_renderer.hpp"

namespace bulkkot::software {

/// Culls occluded sprites, and draws large runs of sprites with the shader that llvmpipe's linear rasterizer
/// accepts. A GPU fills the pixels faster than the CPU could cull them.
class CullingQuadRenderer final : public QuadRenderer {
public:
    void draw_geometry(const QuadGeometry& geometry, const Material& material,
                       RenderContext& context) override;

protected:
    gl::ProgramVariants& select_programs(bool has_shapes) override {
        return has_shapes ? QuadRenderer::select_programs(has_shapes) : picture_programs_;
    }

private:
    gl::ProgramVariants picture_programs_{{"quad.vert", "picture.frag"}, 330};
};

/// Makes a software renderer rasterize the preceding draw calls separately, because one slanted edge in a
/// tile disables the linear rasterizer for all rectangles in that tile. It does nothing on a GPU.
void flush_layer(RenderContext& context);

}  // namespace bulkkot::software
