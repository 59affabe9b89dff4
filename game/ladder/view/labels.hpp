#pragma once

#include "bulkkot/canvas/canvas.hpp"
#include "game/ladder/ladder_draw.hpp"
#include "game/ladder/layout.hpp"

namespace game {

/// Centers `text` in `area`, reducing `size` until it fits. At the minimum font size it is truncated.
void draw_fitted_text(bulkkot::Canvas& canvas, std::string_view text, const bulkkot::Rect& area, float size,
                      bulkkot::Color color, bool is_vertical = false);

/// Draws the player labels, the result labels and the name under each revealed result. Their opaque
/// backgrounds cover anything drawn above and below the rails.
void draw_labels(bulkkot::Canvas& canvas, const LadderDraw& draw, const LadderLayout& layout,
                 std::optional<std::size_t> selected_player);

/// Draws the result table, offset upward by `scroll` pixels.
void draw_result_table(bulkkot::Canvas& canvas, const LadderDraw& draw, std::span<const std::size_t> order,
                       const TableLayout& table, float scroll);

}  // namespace game
