#pragma once

#include "bulkkot/runtime/scene.hpp"

namespace game {

/// Creates a scene with the effect at the center of a black background. In a window it is the editor. Throws
/// Error if `file` cannot be loaded.
bulkkot::SceneEntry create_effect_scene(const std::filesystem::path& file);
bulkkot::SceneEntry create_preset_scene(std::string_view name);

}  // namespace game
