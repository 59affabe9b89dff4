#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <vector>

#include "bulkkot/core/color.hpp"

namespace bulkkot {

/// A closed interval, from which each particle samples a uniformly distributed value.
template <class T>
struct BasicRange {
    T min{};      ///< The lower bound.
    T max = min;  ///< The upper bound; `min` if omitted.

    /// Returns whether the interval is a single value.
    [[nodiscard]] bool is_fixed() const { return min == max; }
    /// Returns the mean of the bounds.
    [[nodiscard]] T get_midpoint() const { return (min + max) / 2.0F; }
    bool operator==(const BasicRange&) const = default;  ///< Compares all members.
};

using Range = BasicRange<float>;       ///< An interval of numbers.
using ColorRange = BasicRange<Color>;  ///< An interval of colors.

/// A keyframe of a curve.
template <class T>
struct CurveKey {
    float time = 0;  ///< The fraction of the lifetime, from 0 to 1.
    T value{};       ///< The curve's value at `time`.

    bool operator==(const CurveKey&) const = default;  ///< Compares all members.
};

using Curve = std::vector<CurveKey<float>>;         ///< Numbers, sorted by time.
using Gradient = std::vector<CurveKey<glm::vec3>>;  ///< RGB colors, sorted by time.

/// Interpolates linearly between `keys`. A curve is constant outside its keys, and 1 if it has none.
template <class T>
T evaluate_curve(const std::vector<CurveKey<T>>& keys, float time) {
    T value = keys.empty() ? T(1) : keys.front().value;
    for (std::size_t i = 1; i < keys.size() && time > keys[i - 1].time; ++i) {
        const float start = keys[i - 1].time;
        value = glm::mix(value, keys[i].value,
                         time >= keys[i].time ? 1 : (time - start) / (keys[i].time - start));
    }
    return value;
}

}  // namespace bulkkot
