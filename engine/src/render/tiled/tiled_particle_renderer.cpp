#include "render/tiled/tiled_particle_renderer.hpp"

#include <algorithm>
#include <tuple>

#include "render/gpu_costs.hpp"

namespace bulkkot {
namespace {

/// Keeps the emitter blocks of a dispatch within the processor's cache.
constexpr std::size_t max_merged_batches = 512;

/// Batches can share a program if this is equal.
auto get_variant_key(const TexturedParticleBatch& batch, const EmitterBlock& block) {
    return std::tuple(get_features(batch, block), batch.shape_points.get(), batch.texture.page != nullptr,
                      has_oriented_quads(batch));
}

}  // namespace

bool TiledParticleRenderer::supports(const TexturedParticleBatch& batch, const RenderContext& context) const {
    const Blend blend = batch.get_emitter().blend;
    return (blend == Blend::add || blend == Blend::alpha) && !context.clip &&
           TileRasterizer::supports(context.device, context.surface);
}

double TiledParticleRenderer::estimate_cost(const TexturedParticleBatch& batch,
                                            const RenderContext& context) const {
    return gpu_costs::estimate_tiled(batch, context);
}

double TiledParticleRenderer::estimate_total_cost(Batches batches, const RenderContext& context) {
    return gpu_costs::estimate_tile_pass(context) + ParticleRenderer::estimate_total_cost(batches, context);
}

void TiledParticleRenderer::draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) {
    TileRasterizer::PassOptions options{
        .primitive_count = 0,
        .area = context.get_window_area(compute_bounds(batches, &ParticleBatch::bounds),
                                        TileRasterizer::tile_side),
        .page = nullptr,
        .filter = Filter::smooth,
        .dithers = true};
    for (const TexturedParticleBatch* batch : batches) {
        for (const EmissionRecord& record : batch->records) options.primitive_count += record.count;
        context.stats.tiled_particles += batch->slot_count;
        if (batch->texture.page) options.page = batch->texture.page.get();
    }
    rasterizer_->begin_pass(options, context);
    while (!batches.empty()) batches = batches.subspan(add_primitives(batches, simulate, context));
    rasterizer_->end_pass(context);
}

std::size_t TiledParticleRenderer::add_primitives(Batches batches, const SimulateBatch& simulate,
                                                  RenderContext& context) {
    if (batches.front()->records.empty()) return 1;
    const SimulatedParticleBatch first = simulate(*batches.front());
    blocks_ = {create_emitter_block(first.batch, context)};
    dispatcher_->add_batch(first, context);
    const auto key = get_variant_key(first.batch, blocks_.front());
    double max_pixels = first.batch.get_max_pixels_per_particle(context.surface.size, context.pixel_ratio);

    std::size_t batch_count = 1;
    // Stepped batches each have a buffer of their own.
    for (; batch_count < std::min(batches.size(), max_merged_batches) && first.states == nullptr;
         ++batch_count) {
        const TexturedParticleBatch& batch = *batches[batch_count];
        if (batch.records.empty()) continue;
        const EmitterBlock block = create_emitter_block(batch, context);
        if (!batch.runs.empty() || get_variant_key(batch, block) != key) break;
        blocks_.push_back(block);
        dispatcher_->add_batch({batch, batch.records}, context);
        max_pixels = std::max(max_pixels,
                              batch.get_max_pixels_per_particle(context.surface.size, context.pixel_ratio));
    }

    const gl::Program& program =
        program_.use(first, blocks_,
                     gl::format_define("TEXTURED", first.batch.texture.page != nullptr) +
                         gl::format_define("ORIENTED", has_oriented_quads(first.batch)) +
                         gl::format_define("GROUP_THREADS", SlotDispatcher::group_threads),
                     context);
    const auto reserve_primitives = [&](int slot_count) {
        rasterizer_->reserve_primitives(program, slot_count, max_pixels, context);
        return SlotDispatcher::group_threads;
    };
    dispatcher_->dispatch(program, 1, TileRasterizer::get_max_primitive_count(max_pixels), reserve_primitives,
                          context);
    return batch_count;
}

}  // namespace bulkkot
