#pragma once

#include "runtime/scene_manager.hpp"

namespace bulkkot {

/// Saves the scene's unsaved work under a new name among the user's documents, and prints the path or the
/// failure.
void save_recovery_file(const Game& game, const SceneManager::RunningScene& running);

}  // namespace bulkkot
