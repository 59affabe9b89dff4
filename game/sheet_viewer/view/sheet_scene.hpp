#pragma once

#include "bulkkot/runtime/scene.hpp"

namespace game {

class CharacterProvider;

/// Creates the viewer scene for a sprite sheet. Throws Error if `file` cannot be loaded.
bulkkot::SceneEntry create_sheet_scene(const std::filesystem::path& file,
                                       const std::shared_ptr<CharacterProvider>& characters);

}  // namespace game
