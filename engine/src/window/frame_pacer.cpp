#include "window/frame_pacer.hpp"

#include <algorithm>
#include <utility>

namespace bulkkot {

FramePacer::Frames FramePacer::start_frame(Duration now, int display_rate) {
    const Duration wall_interval = now - std::exchange(last_start_, now);
    accumulator_ += std::min(wall_interval, max_catch_up);
    if (simulated_rate > 0) {
        const Duration length = from_seconds(1.0 / simulated_rate);
        const auto count = static_cast<int>(accumulator_ / length);
        accumulator_ %= length;
        next_start_ = now + length - accumulator_;
        return {count, length, wall_interval};
    }

    // `display_rate` is rounded to an integer. A cap just above it lets vsync set the pace where vsync works.
    const int rate = frame_cap > 0 ? frame_cap : display_rate > 0 ? display_rate + 1 : 60;
    const Duration min_interval = from_seconds(1.0 / rate);
    next_start_ = std::clamp(next_start_ + min_interval, now, now + min_interval);
    const Duration length = smooth_interval(std::min(wall_interval, max_catch_up));
    accumulator_ -= length;
    return {1, length, wall_interval};
}

// The display presents frames at a constant interval, but wake-up times jitter. Each frame therefore gets the
// average interval, and the accumulated drift is corrected gradually.
Duration FramePacer::smooth_interval(Duration interval) {
    constexpr int max_outlier_count = 3;
    const Duration drift = accumulator_ - average_interval_;
    if (std::chrono::abs(drift) < average_interval_ / 2) {
        outlier_count_ = 0;
        average_interval_ += (interval - average_interval_) / 64;
        return average_interval_ + drift / 16;
    }
    if (average_interval_ == Duration() || ++outlier_count_ >= max_outlier_count)
        average_interval_ = interval;
    return std::max(accumulator_, Duration());
}

}  // namespace bulkkot
