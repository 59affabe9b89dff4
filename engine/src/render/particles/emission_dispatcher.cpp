#include "render/particles/emission_dispatcher.hpp"

#include "render/particles/emission_layout.hpp"

namespace bulkkot {

std::int32_t EmissionDispatcher::choose_instance_length(std::span<const EmissionRecord> records, double work,
                                                        std::int32_t max_length) {
    // The overhead of one instance, in slots.
    constexpr std::int64_t instance_cost = 8;
    const auto limit = static_cast<std::int32_t>(
        std::clamp(RenderContext::max_work_per_submission / work, 1.0, 1.0 * max_length));
    std::int32_t best_length = 1;
    std::int64_t min_cost = INT64_MAX;
    const std::int32_t max_count = std::ranges::max(records, {}, &EmissionRecord::count).count;
    for (std::int32_t length = std::min(max_count, limit); length > 0; length /= 2) {
        std::int64_t cost = 0;
        for (const EmissionRecord& record : records)
            cost += divide_round_up(record.count, length) * (length + instance_cost);
        if (cost < min_cost) std::tie(best_length, min_cost) = std::pair(length, cost);
    }
    return best_length;
}

EmissionDispatcher::EmissionDispatcher()
    : vertex_array_(
          gl::create_instanced_vertex_array(records_, sizeof(EmissionRecord), get_emission_attributes())) {}

void EmissionDispatcher::draw_chunks(std::span<const EmissionRecord> chunks, std::int32_t length,
                                     int vertices_per_slot, double work, RenderContext& context) {
    stream_slices(chunks, length * work, records_, context, [&](int count) {
        glDrawArraysInstanced(vertices_per_slot == 1 ? GL_POINTS : GL_TRIANGLES, 0,
                              length * vertices_per_slot, count);
    });
}

}  // namespace bulkkot
