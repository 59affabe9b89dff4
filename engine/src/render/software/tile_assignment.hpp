#pragma once

#include "render/particles/particle_renderer.hpp"

namespace bulkkot::software {

/// Assigns emission records to the tiles of a LockstepSplat. One core fills each tile, and clearing and
/// resolving it costs time in proportion to its area. So a dense frame gets one tile per core, and scattered
/// bursts get one tile each.
struct TileAssignment {
    /// Padding around each tile, so that a block of pixels needs no clipping. Tile edges are multiples of
    /// it, which keeps rows aligned in memory.
    static constexpr int margin = 4;

    TileAssignment(Batches batches, const RenderContext& context);

    struct TileRecords {
        /// Ordered by tile.
        std::vector<EmissionRecord> records;
        /// The index of each tile's first record, followed by the record count.
        std::vector<std::int32_t> starts;
        std::int32_t max_record_count = 0;
    };

    /// Splits `records` into chunks that a team of `team` threads can process, and groups them by tile.
    [[nodiscard]] TileRecords partition_records(const ParticleBatch& batch,
                                                std::span<const EmissionRecord> records, int team,
                                                float pixel_ratio) const;

    /// In window coordinates, without margins.
    std::vector<PixelRect> areas;
    /// Records are divided into this many partitions. Each partition with a visible area is a tile.
    std::vector<bool> is_partition_used;
    /// The estimated time of the whole splat.
    double nanoseconds = 0;
};

/// Per thread. llvmpipe terminates a thread after 65,535 loop iterations, and a block may be retried once
/// for each of up to 16 lockstep threads.
inline constexpr int max_block_iterations = 3000;

}  // namespace bulkkot::software
