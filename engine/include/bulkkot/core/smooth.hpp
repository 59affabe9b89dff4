#pragma once

#include <algorithm>

#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// A number or vector that is updated in ticks and interpolated for drawing. Without interpolation, motion
/// stutters on a display whose refresh rate does not divide 120.
template <class T>
class Smooth {
public:
    Smooth() = default;  ///< Starts at zero.
    /// Starts at `value`.
    explicit Smooth(T value) : previous_(value), value_(value) {}

    /// Returns the latest value, for game logic.
    [[nodiscard]] const T& value() const { return value_; }
    /// Returns the value interpolated at `time`, for drawing.
    [[nodiscard]] T at(Duration time) const {
        const auto fraction = static_cast<float>(to_seconds(time - change_time_) / to_seconds(tick_length));
        return previous_ + (value_ - previous_) * std::clamp(fraction, 0.0F, 1.0F);
    }

    /// Sets the value at the end of `tick`.
    void move_to(const auto& tick, T value) {
        if (change_time_ != tick.start) previous_ = value_;
        change_time_ = tick.start;
        value_ = value;
    }
    /// Adds `delta` to the value at the end of `tick`.
    void move_by(const auto& tick, T delta) { move_to(tick, value_ + delta); }
    /// Sets the value with no interpolation.
    void jump_to(T value) { previous_ = value_ = value; }

private:
    T previous_{};
    T value_{};
    Duration change_time_{};
};

}  // namespace bulkkot
