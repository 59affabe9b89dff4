#pragma once

#include "bulkkot/particles/emitter.hpp"

namespace game {

/// Outlines the effect's handle and the emitter's shape and colliders, between the scene and the overlay.
/// Positions are in scene units of `unit` screen coordinates each.
void draw_guides(const bulkkot::Emitter& emitter, glm::vec2 position, glm::vec2 anchor, float unit);

}  // namespace game
