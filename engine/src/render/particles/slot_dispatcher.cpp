#include "render/particles/slot_dispatcher.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

#include "gl/storage.hpp"

namespace bulkkot {

void SlotDispatcher::add_batch(const SimulatedParticleBatch& batch, RenderContext& context) {
    const std::span<const BurstRun> runs = batch.batch.runs;
    bursts_.upload_pages(runs, context);
    for (const auto& [run, record] : std::views::zip(runs, batch.records)) {
        ranges_.push_back({record, 0, batch_count_, bursts_.get_burst_index(run), run.slots_per_burst,
                           static_cast<float>(to_seconds(batch.batch.time - run.page->epoch))});
    }
    for (const EmissionRecord& record : batch.records.subspan(runs.size()))
        ranges_.push_back({record, 0, batch_count_});
    ++batch_count_;
}

void SlotDispatcher::dispatch(const gl::Program& program, double slot_work, const PrepareDispatch& prepare,
                              RenderContext& context) {
    // OpenGL guarantees 65,535 work groups.
    constexpr double max_slots = 65'535 * group_threads;
    dispatch(program, slot_work,
             static_cast<int>(std::clamp(RenderContext::max_work_per_submission / slot_work, 1.0, max_slots)),
             prepare, context);
}

void SlotDispatcher::dispatch(const gl::Program& program, double slot_work, int max_slots,
                              const PrepareDispatch& prepare, RenderContext& context) {
    std::vector<SlotRange> ranges = std::exchange(ranges_, {});
    batch_count_ = 0;
    std::int32_t first_slot = 0;
    for (std::span<SlotRange> remaining = ranges; !remaining.empty();) {
        std::size_t range_count = 0;
        std::int32_t end_slot = first_slot;
        for (; range_count < remaining.size() && end_slot < max_slots; ++range_count) {
            remaining[range_count].first_slot = end_slot;
            end_slot += remaining[range_count].record.count;
        }
        const int slot_count = std::min(end_slot, max_slots);
        const int group_slots = prepare(slot_count);
        context.stream_buffer(range_buffer_, std::as_bytes(remaining.first(range_count)));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, range_buffer_.name());
        // An active block needs storage even if no slot reads it.
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 5,
                         (bursts_.get_allocated_bytes() > 0 ? bursts_.get_buffer() : range_buffer_).name());
        program.set_uniform("u_range_count", static_cast<int>(range_count));
        program.set_uniform("u_slot_count", slot_count);
        glDispatchCompute(static_cast<GLuint>(divide_round_up(slot_count, group_slots)), 1, 1);
        context.count_draw_call(slot_work * slot_count);

        const bool is_last_range_split = end_slot > max_slots;
        first_slot = is_last_range_split ? remaining[range_count - 1].first_slot - max_slots : 0;
        remaining = remaining.subspan(range_count - (is_last_range_split ? 1 : 0));
    }
}

}  // namespace bulkkot
