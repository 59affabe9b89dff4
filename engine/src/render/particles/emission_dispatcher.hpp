#pragma once

#include <algorithm>

#include "render/render_context.hpp"

namespace bulkkot {

/// Uploads `chunks` to `buffer` in slices, and calls `submit(chunk_count)` for each. A slice respects
/// OpenGL's work group limit and stays below the driver's timeout.
void stream_slices(std::span<const EmissionRecord> chunks, double work_per_chunk, const gl::Buffer& buffer,
                   RenderContext& context, const auto& submit) {
    const auto length = static_cast<std::size_t>(
        std::clamp(RenderContext::max_work_per_submission / work_per_chunk, 1.0, 65'535.0));
    for (std::size_t first = 0; first < chunks.size(); first += length) {
        const std::size_t count = std::min(length, chunks.size() - first);
        context.stream_buffer(buffer, std::as_bytes(chunks.subspan(first, count)));
        submit(static_cast<int>(count));
        context.count_draw_call(work_per_chunk * static_cast<double>(count));
    }
}

/// Runs the current vertex shader over emission records, with one instance per record. `work` is the cost of
/// one slot, in pixels or simulation steps.
class EmissionDispatcher {
public:
    static constexpr std::int32_t max_instance_length = 65'536;

    /// All instances of a draw call have the same vertex count. Returns the slots per instance that minimize
    /// padding and instance overhead.
    static std::int32_t choose_instance_length(std::span<const EmissionRecord> records, double work,
                                               std::int32_t max_length = max_instance_length);

    EmissionDispatcher();

    /// For the PipelineState that must be applied before `draw_chunks`.
    [[nodiscard]] unsigned get_vertex_array() const { return vertex_array_.name(); }
    /// Each of `chunks` has at most `length` slots.
    void draw_chunks(std::span<const EmissionRecord> chunks, std::int32_t length, int vertices_per_slot,
                     double work, RenderContext& context);

private:
    gl::Buffer records_;
    gl::VertexArray vertex_array_;
};

}  // namespace bulkkot
