#pragma once

#include "bulkkot/canvas/canvas.hpp"

namespace game {

/// Draws the background. Its contents do not depend on the view size; a larger view shows more of it.
void draw_meadow(bulkkot::Canvas& canvas);

}  // namespace game
