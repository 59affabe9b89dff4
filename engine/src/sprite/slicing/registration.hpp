#pragma once

#include <functional>
#include <vector>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Returns corresponding anchor points, one per pose and in its own pixels, near the center of mass. Poses
/// are registered by maximizing the matching pixels, so moving limbs, weapons and particles do not shift the
/// anchor.
std::vector<glm::ivec2> register_poses(std::size_t count, const std::function<Image(std::size_t)>& pose);

}  // namespace bulkkot
