#pragma once

#include "bulkkot/core/geometry.hpp"

namespace bulkkot {

/// A 2D camera for `Canvas::set_camera`. In each function, `size` is the size of the scene.
struct Camera {
    /// The world position at the center of the scene.
    glm::vec2 centre{};
    /// Scene units per world unit.
    float zoom = 1;

    /// Converts a scene position, such as the pointer's, to world coordinates.
    [[nodiscard]] glm::vec2 to_world(glm::vec2 scene_position, glm::vec2 size) const {
        return centre + (scene_position - size / 2.0F) / zoom;
    }
    /// Converts a world position to scene coordinates.
    [[nodiscard]] glm::vec2 to_scene(glm::vec2 world_position, glm::vec2 size) const {
        return size / 2.0F + (world_position - centre) * zoom;
    }
    /// Returns the visible rectangle of the world.
    [[nodiscard]] Rect visible(glm::vec2 size) const {
        return {to_world({0, 0}, size), to_world(size, size)};
    }
};

}  // namespace bulkkot
