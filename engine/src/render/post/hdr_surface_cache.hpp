#pragma once

#include <array>
#include <span>

#include "gl/surface.hpp"

namespace bulkkot {

/// Keeps the two most recently used sets of RGBA16F surfaces, so that a frame and a render target in it can
/// both be HDR without reallocation.
class HdrSurfaceCache {
public:
    /// Returns one surface for each of `sizes`. Repeating the call returns the same surfaces.
    std::span<const OffscreenSurface> get_surfaces(std::span<const glm::ivec2> sizes);
    [[nodiscard]] std::int64_t get_allocated_bytes() const;

private:
    /// The most recent first.
    std::array<std::vector<OffscreenSurface>, 2> sets_;
};

}  // namespace bulkkot
