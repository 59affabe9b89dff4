#pragma once

#include "bulkkot/ui/ui_context.hpp"
#include "game/ladder/ladder_session.hpp"

namespace game {

/// Draws the text boxes for names and results, and the preset buttons. Posts any edit to `session`.
void draw_setup_controls(LadderSession& session, bulkkot::UiContext& ui);
/// Lists the rows that did not become players. It draws nothing if there are none.
void draw_skipped_rows(const LadderSetup& setup);

}  // namespace game
