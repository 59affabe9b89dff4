#pragma once

#include <algorithm>
#include <memory>

#include "particles/shape_points.hpp"

namespace bulkkot {

struct ShapeBuffer;

/// The spawn points of a picture or text shape.
struct ShapeTexture {
    std::vector<ShapePoint> points;
    /// Of the image that the points were sampled from.
    glm::vec2 size;
    /// Created by the renderer on first use.
    std::shared_ptr<ShapeBuffer> gpu_buffer{};

    /// The largest square extent at which the shape fits in `box`. A side of 0 is unconstrained.
    [[nodiscard]] float get_fitted_extent(glm::vec2 box) const {
        const glm::vec2 extents = box * std::max(size.x, size.y) / size;
        return box.x > 0 && box.y > 0 ? std::min(extents.x, extents.y) : std::max(box.x, box.y);
    }
};

}  // namespace bulkkot
