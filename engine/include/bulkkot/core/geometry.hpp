#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <functional>
#include <numbers>

namespace bulkkot {

inline constexpr float pi = std::numbers::pi_v<float>;  ///< π as a float.

/// Returns the unit vector at `angle` radians from +x toward +y, which is clockwise on the screen.
inline glm::vec2 direction(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// Rotates `axis` by 90 degrees clockwise.
inline glm::vec2 rotate_clockwise(glm::vec2 axis) {
    return {-axis.y, axis.x};
}

/// Ceiling division of an int or an integer vector.
template <class T>
T divide_round_up(T value, int divisor) {
    return (value + divisor - 1) / divisor;
}

/// An axis-aligned rectangle. `max` is exclusive.
template <class T>
struct BasicRect {
    glm::vec<2, T> min{};  ///< The top left corner.
    glm::vec<2, T> max{};  ///< The bottom right corner.

    /// Returns the width and height.
    [[nodiscard]] glm::vec<2, T> size() const { return max - min; }
    /// Returns the center.
    [[nodiscard]] glm::vec<2, T> get_center() const { return (min + max) / T{2}; }
    /// Returns whether the area is zero or negative.
    [[nodiscard]] bool empty() const { return !(min.x < max.x && min.y < max.y); }
    /// Returns whether `point` is inside.
    [[nodiscard]] bool contains(glm::vec<2, T> point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    /// Returns a copy that is larger by `margin` on every side.
    [[nodiscard]] BasicRect get_expanded(T margin) const { return {min - margin, max + margin}; }
    /// Returns a copy that is moved by `offset`.
    [[nodiscard]] BasicRect get_translated(glm::vec<2, T> offset) const {
        return {min + offset, max + offset};
    }
    /// Returns the overlap with `other`, which may be empty.
    [[nodiscard]] BasicRect get_intersection(const BasicRect& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    /// Returns the bounding rectangle of both, ignoring an empty one.
    [[nodiscard]] BasicRect get_union(const BasicRect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    bool operator==(const BasicRect&) const = default;  ///< Compares all members.
};

using Rect = BasicRect<float>;     ///< A rectangle with float coordinates.
using PixelRect = BasicRect<int>;  ///< A rectangle with integer coordinates.

/// Returns the bounding rectangle of `get_rect(item)` over all `items`.
template <class Items, class Projection = std::identity>
auto compute_bounds(const Items& items, Projection get_rect = {}) {
    std::remove_cvref_t<decltype(std::invoke(get_rect, *items.begin()))> bounds;
    for (const auto& item : items) bounds = bounds.get_union(std::invoke(get_rect, item));
    return bounds;
}

}  // namespace bulkkot
