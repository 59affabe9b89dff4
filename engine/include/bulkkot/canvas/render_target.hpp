#pragma once

#include "bulkkot/canvas/atlas.hpp"

namespace bulkkot {

/// A texture that `Canvas::draw_into` renders to. It starts transparent, and keeps its contents across
/// frames.
class RenderTarget {
public:
    /// The maximum width and height, in pixels.
    static constexpr int max_side = 8192;

    /// `size` is in pixels. Throws Error unless each side is from 1 to `max_side`.
    explicit RenderTarget(glm::ivec2 size, Filter filter = Filter::smooth);

    /// The contents, for `Canvas::draw`. The pivot is the center.
    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    Picture picture_;
};

}  // namespace bulkkot
