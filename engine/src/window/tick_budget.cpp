#include "window/tick_budget.hpp"

#include <algorithm>

namespace bulkkot {

void TickBudget::record_ticks(int tick_count, Duration wall_time) {
    if (tick_count > 0) tick_cost_ = wall_time / tick_count;
}

FramePacer::Frames TickBudget::limit_frames(FramePacer::Frames frames, float time_scale) const {
    if (tick_cost_ <= Duration()) return frames;
    const double max_tick_count = std::max(to_seconds(max_update_time) / to_seconds(tick_cost_), 1.0);
    const double tick_count = frames.count * to_seconds(frames.length) * time_scale * ticks_per_second;
    if (tick_count > max_tick_count)
        frames.length = from_seconds(to_seconds(frames.length) * max_tick_count / tick_count);
    return frames;
}

}  // namespace bulkkot
