#pragma once

#include <filesystem>

#include "bulkkot/runtime/game.hpp"

// Default locations of a game's files. None is in the working directory.

namespace bulkkot {

std::filesystem::path get_default_settings_file(const Game& game);
/// An unused name made of `scene` and the time, in the game's subdirectory of the user's "Documents",
/// "Pictures" or "Videos" directory.
std::filesystem::path create_user_file_path(const Game& game, std::string_view directory_kind,
                                            std::string_view scene, std::string_view extension);

}  // namespace bulkkot
