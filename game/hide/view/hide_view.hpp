#pragma once

#include "game/character/view/character_renderer.hpp"
#include "game/hide/hide_game_state.hpp"

namespace game {

inline constexpr bulkkot::Color star_gold = bulkkot::rgb(0xFFD23F);

/// Draws the darkened meadow, the lit runners, and their badges and footprints.
class HideView {
public:
    explicit HideView(bulkkot::Atlas& atlas);

    void draw(bulkkot::Canvas& canvas, const HideGameState& state, const Playfield& field,
              const CharacterRenderer& character) const;
    void draw_star(bulkkot::Canvas& canvas, glm::vec2 position, float size, float alpha = 1) const;

private:
    void draw_darkness(bulkkot::Canvas& canvas, glm::vec2 light_position, float light_radius,
                       float opacity) const;
    void draw_glow(bulkkot::Canvas& canvas, glm::vec2 position, float size, bulkkot::Color color) const;

    bulkkot::Picture light_mask_;
    bulkkot::Picture solid_;
    bulkkot::Picture glow_;
    bulkkot::Picture star_;
};

}  // namespace game
