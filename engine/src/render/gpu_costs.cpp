#include "render/gpu_costs.hpp"

#include <cmath>

#include "render/particles/particle_program.hpp"

namespace bulkkot::gpu_costs {
namespace {

/// In nanoseconds. `splat_cost` agrees with a prototype of its kernel on an H200; the others are estimates.
struct Cost {
    double per_call;
    double per_primitive;
    double per_pixel;
};

constexpr Cost point_cost{8000, 1, 0.08};
constexpr Cost quad_cost{8000, 4, 0.08};
constexpr Cost splat_cost{10'000, 0.02, 0.004};
constexpr Cost resolve_cost{40'000, 0, 0.1};
constexpr Cost tile_cost{1000, 0.5, 0.003};
constexpr Cost tile_pass_cost{30'000, 0, 0.01};

double estimate_total(const Cost& cost, std::int64_t count, double pixels_per_primitive) {
    return cost.per_call +
           static_cast<double>(count) * (cost.per_primitive + cost.per_pixel * pixels_per_primitive);
}

double estimate_tile_primitives(std::int64_t count, double pixels_per_primitive) {
    // Threads take blocks of 8x4 pixels.
    const double side = std::sqrt(pixels_per_primitive);
    return estimate_total(tile_cost, count, (side + 8) * (side + 4));
}

double get_pixels_per_particle(const ParticleBatch& batch, const RenderContext& context) {
    return batch.get_max_pixels_per_particle(context.surface.size, context.pixel_ratio);
}

}  // namespace

double estimate_instanced(const TexturedParticleBatch& batch, const RenderContext& context) {
    return estimate_total(has_oriented_quads(batch) ? quad_cost : point_cost, batch.slot_count,
                          get_pixels_per_particle(batch, context));
}

double estimate_instanced(const QuadGeometry& geometry, const RenderContext& context) {
    return estimate_total(quad_cost, std::ssize(geometry.quads),
                          geometry.get_mean_pixels(context.surface.size, context.pixel_ratio));
}

double estimate_splat(const TexturedParticleBatch& batch, const RenderContext& context) {
    return estimate_total(splat_cost, batch.slot_count, get_pixels_per_particle(batch, context));
}

double estimate_splat_resolve(const Rect& bounds, const RenderContext& context) {
    const glm::dvec2 size(bounds.size() * context.pixel_ratio);
    return estimate_total(resolve_cost, 1, size.x * size.y);
}

double estimate_tiled(const TexturedParticleBatch& batch, const RenderContext& context) {
    return estimate_tile_primitives(batch.slot_count, get_pixels_per_particle(batch, context));
}

double estimate_tiled(const QuadGeometry& geometry, const RenderContext& context) {
    return estimate_tile_primitives(std::ssize(geometry.quads),
                                    geometry.get_mean_pixels(context.surface.size, context.pixel_ratio));
}

double estimate_tile_pass(const RenderContext& context) {
    const double pixels = 1.0 * context.surface.size.x * context.surface.size.y;
    // The copies to and from a surface that is not an image cost about as much as drawing over it.
    const double copies = context.surface.image_texture == 0 ? estimate_total(quad_cost, 1, pixels) : 0;
    return estimate_total(tile_pass_cost, 1, pixels) + copies;
}

}  // namespace bulkkot::gpu_costs
