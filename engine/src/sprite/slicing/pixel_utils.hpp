#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Returns the largest difference among the RGB channels.
inline int get_color_distance(Pixel first, Pixel second) {
    return std::max(
        {std::abs(first.r - second.r), std::abs(first.g - second.g), std::abs(first.b - second.b)});
}

void for_each_pixel(const PixelRect& area, const auto& visit) {
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) visit(glm::ivec2(x, y));
    }
}

/// Visits the square of `radius` around `center`, including `center`.
void for_each_neighbor(glm::ivec2 center, int radius, const PixelRect& bounds, const auto& visit) {
    for_each_pixel(PixelRect{center, center + 1}.get_expanded(radius).get_intersection(bounds), visit);
}

/// Breadth-first flood fill from `frontier`. `claim(from, to)` returns whether to continue from `to`, and
/// must return true at most once per pixel.
void flood_fill(std::vector<glm::ivec2> frontier, const PixelRect& bounds, const auto& claim) {
    for (std::vector<glm::ivec2> next; !frontier.empty(); next.clear()) {
        for (const glm::ivec2 from : frontier) {
            for_each_neighbor(from, 1, bounds, [&](glm::ivec2 to) {
                if (claim(from, to)) next.push_back(to);
            });
        }
        frontier.swap(next);
    }
}

/// Returns the upper median. `values` must not be empty.
template <class T>
T get_median(std::vector<T> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

}  // namespace bulkkot
