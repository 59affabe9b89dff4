#pragma once

#include "bulkkot/render/particle_path.hpp"
#include "canvas/command_list.hpp"
#include "render/tiled/tile_rasterizer.hpp"

namespace bulkkot {

/// Draws a pass of sprites, glyphs and shapes with the tile rasterizer.
class TiledQuadRenderer {
public:
    explicit TiledQuadRenderer(TileRasterizer& rasterizer) : rasterizer_(&rasterizer) {}

    /// Whether `requested_path` forces the tile rasterizer, or is `automatic` and its estimated cost is
    /// lower.
    static bool is_preferred(const QuadGeometry& geometry, ParticlePath requested_path,
                             const RenderContext& context);
    void draw_geometry(const QuadGeometry& geometry, const Material& material, RenderContext& context);

private:
    TileRasterizer* rasterizer_;
    gl::ProgramVariants programs_{{"tile_quads.comp"}, 430};
    gl::Buffer quads_;
};

}  // namespace bulkkot
