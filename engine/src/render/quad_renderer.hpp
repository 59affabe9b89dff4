#pragma once

#include "gl/program.hpp"
#include "render/render_context.hpp"

namespace bulkkot {

/// Draws sprites, glyphs and shapes in one instanced call, or in several if one could reach a driver timeout.
class QuadRenderer {
public:
    QuadRenderer();
    virtual ~QuadRenderer() = default;

    virtual void draw_geometry(const QuadGeometry& geometry, const Material& material,
                               RenderContext& context);

protected:
    /// Issues one draw call. `may_have_shapes` is false if all quads are known to be textured.
    void draw_quads(std::span<const Quad> quads, bool may_have_shapes, const Material& material,
                    double pixels, RenderContext& context);
    virtual gl::ProgramVariants& select_programs(bool /*has_shapes*/) { return programs_; }

private:
    gl::ProgramVariants programs_{{"quad.vert", "quad.frag"}, 330};
    gl::Buffer quads_;
    gl::VertexArray vertex_array_;
};

}  // namespace bulkkot
