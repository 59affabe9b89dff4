#include "gl/gpu_timer.hpp"

#include <bulkkot/opengl.hpp>

#include <utility>

namespace bulkkot {
namespace {

/// New frames are not timed while this many are pending.
constexpr std::size_t max_pending_frames = 8;
constexpr std::size_t max_timestamps = 32;

}  // namespace

void GpuTimer::begin_pass(std::string_view pass) {
    const bool is_same_pass = !timestamps_.empty() && timestamps_.back().pass == pass;
    if (has_clock_ && !is_same_pass && timestamps_.size() < max_timestamps &&
        pending_frames_.size() < max_pending_frames)
        record_timestamp(pass);
}

void GpuTimer::record_timestamp(std::string_view pass) {
    if (is_software_) {
        glFinish();
        const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
        timestamps_.push_back({std::string(pass), {}, now.count()});
        return;
    }
    if (free_queries_.empty()) free_queries_.emplace_back();
    timestamps_.push_back({std::string(pass), std::move(free_queries_.back())});
    free_queries_.pop_back();
    glQueryCounter(timestamps_.back().query->name(), GL_TIMESTAMP);
}

void GpuTimer::end_frame(std::int64_t frame_number) {
    if (timestamps_.empty()) return;
    record_timestamp({});
    pending_frames_.emplace_back(frame_number, std::exchange(timestamps_, {}));
}

void GpuTimer::report_finished_frames(Profiler& profiler) {
    for (; !pending_frames_.empty(); pending_frames_.pop_front()) {
        auto& [frame_number, timestamps] = pending_frames_.front();
        GLint is_ready = GL_TRUE;
        if (!is_software_)
            glGetQueryObjectiv(timestamps.back().query->name(), GL_QUERY_RESULT_AVAILABLE, &is_ready);
        if (is_ready == GL_FALSE) return;

        std::vector<ProfileSpan> passes;
        for (Timestamp& timestamp : timestamps) {
            if (timestamp.query) {
                glGetQueryObjecti64v(timestamp.query->name(), GL_QUERY_RESULT, &timestamp.nanoseconds);
                free_queries_.push_back(std::move(*timestamp.query));
            }
            const Duration start = from_seconds(
                1e-9 * static_cast<double>(timestamp.nanoseconds - timestamps.front().nanoseconds));
            if (!passes.empty()) passes.back().duration = std::max(start - passes.back().start, Duration());
            passes.push_back({std::move(timestamp.pass), start, {}});
        }
        passes.pop_back();
        profiler.add_gpu_passes(frame_number, std::move(passes));
    }
}

}  // namespace bulkkot
