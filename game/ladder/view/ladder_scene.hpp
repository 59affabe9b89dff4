#pragma once

#include "bulkkot/runtime/scene.hpp"
#include "game/ladder/ladder_setup.hpp"
#include "game/ladder/tuning.hpp"

namespace game {

class CharacterProvider;

bulkkot::SceneEntry create_ladder_scene(const LadderTuning& tuning,
                                        const std::shared_ptr<CharacterProvider>& characters,
                                        LadderSetup setup);

/// Whether `file` is a saved draw or a name list.
bool is_ladder_file(const std::filesystem::path& file);
/// Throws Error if `file` cannot be read.
bulkkot::SceneEntry create_ladder_document(const LadderTuning& tuning,
                                           const std::shared_ptr<CharacterProvider>& characters,
                                           const std::filesystem::path& file);

}  // namespace game
