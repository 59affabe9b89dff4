#pragma once

#include "bulkkot/runtime/game.hpp"
#include "game/ladder/ladder_setup.hpp"

namespace game {

class CharacterProvider;
struct FireworksTuning;

bulkkot::SceneEntry create_fireworks_scene(const FireworksTuning& tuning);
/// Throws Error if the show file cannot be read.
bulkkot::SceneEntry load_show_scene(const FireworksTuning& tuning, const std::filesystem::path& file);
bulkkot::SceneEntry create_wander_scene(const std::shared_ptr<CharacterProvider>& characters);
bulkkot::SceneEntry create_hide_scene(bulkkot::Parameters& parameters,
                                      const std::shared_ptr<CharacterProvider>& characters);

/// Whether `file` is a particle effect. A TOML file is read to distinguish it from a show.
bool is_effect_file(const std::filesystem::path& file);
/// Whether `file` opens as a sprite sheet, which is the default for an unrecognized extension.
bool is_sheet_file(const std::filesystem::path& file);

/// Creates the four scenes. The ladder starts with `ladder_setup`.
bulkkot::Game create_game(LadderSetup ladder_setup = {});

}  // namespace game
