#pragma once

#include "game/character/view/character_renderer.hpp"
#include "game/ladder/board.hpp"
#include "game/ladder/view/rails_view.hpp"

namespace game {

/// Draws the board of one draw.
class LadderView {
public:
    LadderView(const LadderDraw& draw, bulkkot::Atlas& atlas)
        : rails_(draw.get_ladder(), atlas), table_order_(sort_players_by_result(draw)) {}

    /// A non-empty `error` replaces the heading.
    void draw(bulkkot::Canvas& canvas, const Board& board, const CharacterRenderer& character,
              std::string_view error) const;

    /// The exported image of a finished draw shows the whole ladder, every result and the seed.
    static glm::ivec2 get_export_size(const LadderDraw& draw);
    void draw_export(bulkkot::Canvas& canvas, const LadderDraw& draw) const;

private:
    RailsView rails_;
    std::vector<std::size_t> table_order_;
};

}  // namespace game
