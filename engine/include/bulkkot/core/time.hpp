#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace bulkkot {

/// Integer time. A frame at 30, 59.94, 60, 75, 120, 144 or 240 Hz is an exact multiple of the unit, and the
/// range is about 400 years.
using Duration = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// Converts a Duration to seconds.
constexpr double to_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

/// The largest supported time (about 31 years). Sums of such times do not overflow.
inline constexpr double max_time_seconds = 1e9;

/// Converts seconds to a Duration, clamped to ±`max_time_seconds`. NaN becomes 0.
inline Duration from_seconds(double seconds) {
    if (!(std::abs(seconds) <= max_time_seconds))
        seconds = std::isnan(seconds) ? 0 : std::copysign(max_time_seconds, seconds);
    return Duration(std::llround(seconds * static_cast<double>(Duration::period::den)));
}

/// The fixed update rate, independent of the display.
inline constexpr int ticks_per_second = 120;
/// The duration of one tick.
inline constexpr Duration tick_length = Duration(std::chrono::seconds(1)) / ticks_per_second;
/// `tick_length` in seconds.
inline constexpr auto tick_seconds = static_cast<float>(to_seconds(tick_length));

/// Returns the interpolation factor for one tick of exponential smoothing at `rate` per second.
inline float smoothing_per_tick(float rate) {
    return 1 - std::exp(-rate * tick_seconds);
}

}  // namespace bulkkot
