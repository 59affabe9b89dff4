#include "render/software/tile_assignment.hpp"

#include <algorithm>
#include <limits>

#include "render/software/cost_model.hpp"
#include "render/software/team_kernels.hpp"

namespace bulkkot::software {
namespace {

constexpr std::size_t max_tile_count = 64;

std::int32_t get_max_chunk_length(const ParticleBatch& batch, int team, float pixel_ratio) {
    return team * std::clamp(max_block_iterations / SplatBlocks(batch, pixel_ratio).count, 1, 256);
}

/// Calls `visit(partition, record, from, to)` for ranges of slots. Records are sorted by x, so partitions of
/// equal size overlap little. Short records are not split, since each part of a burst covers its whole area.
void for_each_partition(const ParticleBatch& batch, std::span<const EmissionRecord> records,
                        float pixel_ratio, std::size_t partition_count, const auto& visit) {
    const std::int32_t max_length = get_max_chunk_length(batch, max_team_size, pixel_ratio);
    double slots = 0;
    for (const EmissionRecord& record : records) slots += record.count;
    double assigned_slots = 0;
    for (const EmissionRecord& record : records) {
        const std::int32_t stride = std::max(max_length, record.count / 256 / max_length * max_length);
        for (std::int32_t from = 0; from < record.count; from += stride) {
            const std::int32_t count = std::min(stride, record.count - from);
            visit(static_cast<std::size_t>((assigned_slots + count / 2.0) / slots *
                                           static_cast<double>(partition_count)),
                  record, from, from + count);
            assigned_slots += count;
        }
    }
}

/// Returns the estimated time, which is infinite if the tiles would not fit in a texture or a buffer.
double lay_out_tiles(std::vector<PixelRect>& areas, Batches batches, const RenderContext& context) {
    std::vector<Rect> bounds(areas.size());
    double time = 0;
    for (const TexturedParticleBatch* batch : batches) {
        const double particle_time =
            lockstep_splat_cost.parallel +
            lockstep_splat_cost.per_pixel * SplatBlocks(*batch, context.pixel_ratio).get_pixel_count();
        std::vector<double> work(areas.size());
        for_each_partition(
            *batch, batch->records, context.pixel_ratio, areas.size(),
            [&](std::size_t tile, const EmissionRecord& record, std::int32_t from, std::int32_t to) {
                bounds[tile] = bounds[tile].get_union(record.bounds);
                work[tile] += particle_time * (to - from);
            });
        time += std::max(std::ranges::max(work), particle_time * static_cast<double>(batch->slot_count) /
                                                     context.device.lockstep_core_count);
    }
    std::int64_t rows = 0;
    std::int64_t words = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        areas[i] = context.get_window_area(bounds[i], TileAssignment::margin);
        if (areas[i].empty()) continue;
        const glm::ivec2 size = areas[i].get_expanded(TileAssignment::margin).size();
        rows += size.y;
        words += std::int64_t{size.x} * size.y;
        time += lockstep_tile_cost;
    }
    const bool fits =
        rows <= context.device.max_texture_side &&
        words <= std::min(context.device.max_buffer_texels, context.device.max_storage_bytes / 4);
    return fits ? time + lockstep_resolve_cost * static_cast<double>(words)
                : std::numeric_limits<double>::infinity();
}

}  // namespace

TileAssignment::TileAssignment(Batches batches, const RenderContext& context) {
    const auto cores = static_cast<std::size_t>(context.device.lockstep_core_count);
    for (std::size_t count = 1; count <= max_tile_count;
         count = count < cores ? std::min(2 * count, cores) : 2 * count) {
        std::vector<PixelRect> candidate(count);
        const double time = lay_out_tiles(candidate, batches, context);
        if (count == 1 || time < nanoseconds)
            std::tie(areas, nanoseconds) = std::pair(std::move(candidate), time);
    }
    for (const PixelRect& area : areas) is_partition_used.push_back(!area.empty());
    std::erase_if(areas, [](const PixelRect& area) { return area.empty(); });
}

TileAssignment::TileRecords TileAssignment::partition_records(const ParticleBatch& batch,
                                                              std::span<const EmissionRecord> records,
                                                              int team, float pixel_ratio) const {
    const std::int32_t max_length = get_max_chunk_length(batch, team, pixel_ratio);
    TileRecords tile_records{{}, {0}};
    std::vector<std::int32_t> counts(is_partition_used.size());
    for_each_partition(
        batch, records, pixel_ratio, is_partition_used.size(),
        [&](std::size_t partition, const EmissionRecord& record, std::int32_t from, std::int32_t to) {
            for (; from < to && is_partition_used[partition]; from += max_length, ++counts[partition])
                tile_records.records.push_back(
                    record.get_slice(from, std::min(max_length, to - from), batch.get_slots_per_root()));
        });
    for (std::size_t partition = 0; partition < is_partition_used.size(); ++partition) {
        if (is_partition_used[partition])
            tile_records.starts.push_back(tile_records.starts.back() + counts[partition]);
    }
    tile_records.max_record_count = std::ranges::max(counts);
    return tile_records;
}

}  // namespace bulkkot::software
