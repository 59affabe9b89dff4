#pragma once

#include "bulkkot/runtime/game.hpp"

namespace bulkkot {

/// Runs `game` in a window until the user quits. Without `options.settings`, it loads the default settings
/// file if that exists.
void run_in_window(Game& game, PlayOptions options);

}  // namespace bulkkot
