#include "bulkkot/core/timeline.hpp"

#include <algorithm>
#include <utility>

namespace bulkkot {

void Timeline::advance(Duration elapsed, const Playback& playback) {
    if (playback.paused || std::isnan(playback.scale)) return;
    const double scale = std::clamp(playback.scale, 0.0F, Playback::max_scale);
    now_ += Duration(std::llround(static_cast<double>(elapsed.count()) * scale));
}

Duration Timeline::jump_to(Duration time) {
    now_ = time;
    return simulated_ = std::max(time - Duration(1), Duration()) / tick_length * tick_length;
}

void Timeline::step_one_tick() {
    now_ = (now_ / tick_length + 1) * tick_length;
}

Duration Timeline::take_tick() {
    return std::exchange(simulated_, simulated_ + tick_length);
}

float Timeline::get_blend_factor() const {
    return static_cast<float>(1 - to_seconds(simulated_ - now_) / to_seconds(tick_length));
}

}  // namespace bulkkot
