#pragma once

#include "canvas/command_list.hpp"
#include "render/render_context.hpp"

// Estimated nanoseconds of each way of drawing on an NVIDIA H100 or H200.

namespace bulkkot::gpu_costs {

double estimate_instanced(const TexturedParticleBatch& batch, const RenderContext& context);
double estimate_instanced(const QuadGeometry& geometry, const RenderContext& context);

double estimate_splat(const TexturedParticleBatch& batch, const RenderContext& context);
/// What the batches of one splat share. `bounds` is in the scene's units.
double estimate_splat_resolve(const Rect& bounds, const RenderContext& context);

double estimate_tiled(const TexturedParticleBatch& batch, const RenderContext& context);
double estimate_tiled(const QuadGeometry& geometry, const RenderContext& context);
/// What the primitives of one pass of the tile rasterizer share.
double estimate_tile_pass(const RenderContext& context);

}  // namespace bulkkot::gpu_costs
