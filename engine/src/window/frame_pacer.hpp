#pragma once

#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// Converts wall-clock times into frame durations for the loop, and schedules the next frame, because a
/// driver may ignore vsync.
class FramePacer {
public:
    /// Maximum game time per frame. The rest of a longer stall is dropped.
    static constexpr Duration max_catch_up = std::chrono::milliseconds(250);

    struct Frames {
        int count;
        Duration length;
        /// Wall time since the start of the previous frame.
        Duration wall_interval;
    };

    /// Refresh rate to simulate, in Hz; 0 uses the real display's.
    int simulated_rate = 0;
    /// Maximum frames per second; 0 uses the display's refresh rate.
    int frame_cap = 0;

    explicit FramePacer(Duration now) : last_start_(now), next_start_(now) {}

    /// Returns the frames to advance by before drawing. `display_rate` is 0 if unknown.
    Frames start_frame(Duration now, int display_rate);
    /// Drops the time since the last frame.
    void skip_to(Duration now) { last_start_ = now; }
    [[nodiscard]] Duration get_next_start() const { return next_start_; }

private:
    /// Returns the part of `accumulator_` to consume in a frame that starts `interval` after the previous
    /// one.
    Duration smooth_interval(Duration interval);

    Duration last_start_;
    Duration next_start_;
    Duration accumulator_{};
    Duration average_interval_{};
    int outlier_count_ = 0;
};

}  // namespace bulkkot
