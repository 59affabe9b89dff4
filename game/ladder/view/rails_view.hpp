#pragma once

#include "bulkkot/canvas/canvas.hpp"
#include "game/ladder/ladder_draw.hpp"
#include "game/ladder/layout.hpp"

namespace game {

/// Draws the rails and rungs of one ladder, and the paths that have been traced on it.
class RailsView {
public:
    RailsView(const Ladder& ladder, bulkkot::Atlas& atlas);

    /// May draw slightly outside `layout.rails`. A `cover_fraction` of 1 hides every rung.
    void draw(bulkkot::Canvas& canvas, const LadderDraw& draw, const LadderLayout& layout,
              float cover_fraction, std::optional<std::size_t> selected_player) const;

private:
    /// An image of the rung density, used when the rungs are too small and too many to draw.
    bulkkot::Picture overview_;
};

}  // namespace game
