#pragma once

#include <functional>

#include "render/particles/burst_pool.hpp"
#include "render/particles/particle_program.hpp"

namespace bulkkot {

/// Runs a compute shader that includes shaders/particles/slot_ranges.glsl over the slots of batches, on a
/// GPU. The shader finds the record of each slot, so the CPU neither cuts records nor visits the bursts of a
/// run.
class SlotDispatcher {
public:
    static constexpr int group_threads = 256;

    /// Prepares the current program for a dispatch of `slot_count` slots, and returns the slots per work
    /// group.
    using PrepareDispatch = std::function<int(int slot_count)>;

    /// Adds to the next `dispatch`. Batch i is served by emitter block i. Only the first may have runs.
    void add_batch(const SimulatedParticleBatch& batch, RenderContext& context);
    /// Runs the program over all that was added, in dispatches of at most `max_slots`. A slot costs
    /// `slot_work`.
    void dispatch(const gl::Program& program, double slot_work, int max_slots, const PrepareDispatch& prepare,
                  RenderContext& context);
    /// The same in dispatches of at most `RenderContext::max_work_per_submission`.
    void dispatch(const gl::Program& program, double slot_work, const PrepareDispatch& prepare,
                  RenderContext& context);

    void release_unused() { bursts_.release_unused(); }
    [[nodiscard]] std::int64_t get_allocated_bytes() const { return bursts_.get_allocated_bytes(); }

private:
    /// As in the shader, in the layout std430.
    struct alignas(16) SlotRange {
        EmissionRecord record;
        /// From the start of the dispatch, so negative if an earlier dispatch had part of the record.
        std::int32_t first_slot;
        std::int32_t emitter_block_index;
        std::int32_t first_burst = -1;
        std::int32_t slots_per_burst = 0;
        float epoch_age = 0;
    };

    BurstPool bursts_;
    gl::Buffer range_buffer_;
    std::vector<SlotRange> ranges_;
    std::int32_t batch_count_ = 0;
};

}  // namespace bulkkot
