#pragma once

#include <vector>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// A spawn position, with the layout that birth.glsl reads.
struct ShapePoint {
    /// Relative to the image center, in units of half the longer side.
    glm::vec2 position;
    /// 0xRRGGBB, which a float holds exactly.
    float color;
    /// Side length of the square around `position` that the point represents.
    float side;
};

/// Samples points that each represent an equal fraction of the image's opacity. They are in Z-order, so a
/// constant stride covers the image evenly. A transparent image has no points.
std::vector<ShapePoint> sample_shape_points(const Image& picture);

}  // namespace bulkkot
