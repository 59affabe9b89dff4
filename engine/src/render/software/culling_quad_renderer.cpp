#include "render/software/culling_quad_renderer.hpp"

#include <algorithm>

#include "render/software/occlusion.hpp"

namespace bulkkot::software {
namespace {

/// Returns how many of `quads` go in the next draw call. A run of textured quads that covers many pixels gets
/// a call without shapes.
std::size_t get_draw_call_length(std::span<const Quad> quads, float pixel_ratio) {
    constexpr float min_run_pixels = 100'000;
    for (auto run = quads.begin(); run != quads.end();) {
        const auto end = std::ranges::find_if_not(run, quads.end(), is_textured_quad);
        float area = 0;
        for (const Quad& quad : std::span(run, end)) area += quad.get_area();
        if (area * pixel_ratio * pixel_ratio >= min_run_pixels)
            return static_cast<std::size_t>((run == quads.begin() ? end : run) - quads.begin());
        run = std::ranges::find_if(end, quads.end(), is_textured_quad);
    }
    return quads.size();
}

}  // namespace

void CullingQuadRenderer::draw_geometry(const QuadGeometry& geometry, const Material& material,
                                        RenderContext& context) {
    const std::optional<std::vector<Quad>> visible_quads =
        cull_occluded_quads(geometry.quads, material, context);
    for (std::span<const Quad> remaining = visible_quads ? *visible_quads : geometry.quads;
         !remaining.empty();) {
        const std::size_t count =
            geometry.has_shapes ? get_draw_call_length(remaining, context.pixel_ratio) : remaining.size();
        draw_quads(remaining.first(count), geometry.has_shapes, material, 0, context);
        remaining = remaining.subspan(count);
        if (!remaining.empty()) flush_layer(context);
    }
}

void flush_layer(RenderContext& context) {
    constexpr int max_layer_count = 16;
    if (context.device.is_software && context.surface.format == PixelFormat::rgba8 &&
        ++context.flushed_layer_count <= max_layer_count)
        glFlush();
}

}  // namespace bulkkot::software
