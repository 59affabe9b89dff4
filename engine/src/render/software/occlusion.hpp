#pragma once

#include "render/render_context.hpp"

namespace bulkkot::software {

/// Removes the axis-aligned sprites that later ones occlude, and crops the partly occluded ones. The result
/// draws the same pixels. Returns `std::nullopt` if the overdraw is too low for culling to save time.
std::optional<std::vector<Quad>> cull_occluded_quads(std::span<const Quad> quads, const Material& material,
                                                     const RenderContext& context);

}  // namespace bulkkot::software
