#include "render/software/team_kernels.hpp"

#include <algorithm>
#include <bit>

#include "render/software/cost_model.hpp"

namespace bulkkot::software {
namespace {

std::int64_t count_slots(std::span<const EmissionRecord> records) {
    std::int64_t slot_count = 0;
    for (const EmissionRecord& record : records) slot_count += record.count;
    return slot_count;
}

/// Splits long records, and runs `program` with one team per chunk. `work` is the cost of one slot.
void dispatch_teams(const gl::Program& program, const gl::Buffer& buffer,
                    std::span<const EmissionRecord> records, std::int32_t slots_per_root, double work,
                    RenderContext& context) {
    // Few threads, but enough work groups for all cores, and no more loop iterations than llvmpipe allows.
    const int team_size = set_team_size(program, records);
    const double slots_per_thread = static_cast<double>(count_slots(records)) / (16 * group_threads);
    const int length =
        team_size * static_cast<int>(std::clamp(std::min(slots_per_thread, 16'000 / work), 8.0, 256.0));
    stream_slices(
        split_records(records, length, slots_per_root), length * work, buffer, context, [&](int count) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
            program.set_uniform("u_emission_count", count);
            glDispatchCompute(static_cast<GLuint>(divide_round_up(count * team_size, group_threads)), 1, 1);
        });
}

}  // namespace

int set_team_size(const gl::Program& program, std::span<const EmissionRecord> records) {
    const auto size = std::bit_floor(static_cast<unsigned>(
        std::clamp<std::int64_t>(count_slots(records) / std::ssize(records) / 8, 1, max_team_size)));
    program.set_uniform("u_team_shift", std::countr_zero(size));
    return static_cast<int>(size);
}

// The block side is 2 or 3 pixels, whichever pads the span less.
SplatBlocks::SplatBlocks(const ParticleBatch& batch, float pixel_ratio) {
    const int span = get_pixel_span(batch, pixel_ratio);
    side = 3 * divide_round_up(span, 3) <= 2 * divide_round_up(span, 2) ? 3 : 2;
    count = divide_round_up(span, side) * divide_round_up(span, side);
}

std::string SplatBlocks::format_defines() const {
    return gl::format_define("BLOCK_SIDE", side) + gl::format_define("ONE_BLOCK", count == 1) +
           gl::format_define("GROUP_THREADS", group_threads);
}

void TeamSimulator::dispatch_steps(const SimulatedParticleBatch& simulated, const std::string& defines,
                                   double step_count, RenderContext& context) {
    const gl::Program& program =
        team_program_.use(simulated, defines + gl::format_define("GROUP_THREADS", group_threads), context);
    dispatch_teams(program, records_, simulated.records, 1, step_count, context);
}

double TeamSplat::estimate_cost(const TexturedParticleBatch& batch, const RenderContext& context) const {
    return atomic_splat_cost.estimate(batch, SplatBlocks(batch, context.pixel_ratio).get_pixel_count(),
                                      context.device);
}

double TeamSplat::estimate_resolve_cost(const Rect& bounds, const RenderContext& context) const {
    const glm::dvec2 size(bounds.size() * context.pixel_ratio);
    return size.x * size.y * atomic_resolve_cost;
}

void TeamSplat::accumulate_batch(const SimulatedParticleBatch& simulated, const Grid& grid,
                                 RenderContext& context) {
    const SplatBlocks blocks(simulated.batch, context.pixel_ratio);
    const gl::Program& program = team_program_.use(
        simulated, blocks.format_defines() + format_layout_defines(context.device), context);
    grid.set_kernel_uniforms(program);
    dispatch_teams(program, records_, simulated.records, simulated.batch.get_slots_per_root(),
                   blocks.get_pixel_count(), context);
}

}  // namespace bulkkot::software
