#pragma once

#include "game/hide/view/hide_view.hpp"

namespace game {

/// Draws the timer, the round, the scores, the result of each click and the instructions.
void draw_scoreboard(bulkkot::Canvas& canvas, const HideGameState& state, const Playfield& field,
                     const HideView& hide_view, int best);

}  // namespace game
