#pragma once

#include "window/frame_pacer.hpp"

namespace bulkkot {

/// Limits the wall time that one frame spends on ticks. A scene that cannot keep up runs in slow motion, and
/// the window stays responsive.
class TickBudget {
public:
    static constexpr Duration max_update_time = std::chrono::milliseconds(50);

    /// Records that the last frame ran `tick_count` ticks in `wall_time`.
    void record_ticks(int tick_count, Duration wall_time);
    /// Shortens `frames` so that, at `time_scale` and the recorded cost, their ticks fit `max_update_time`.
    /// At least one tick runs.
    [[nodiscard]] FramePacer::Frames limit_frames(FramePacer::Frames frames, float time_scale) const;

private:
    Duration tick_cost_{};
};

}  // namespace bulkkot
