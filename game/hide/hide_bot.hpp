#pragma once

#include "game/hide/hide_game_state.hpp"

namespace game {

/// Plays hide in non-interactive runs: it moves to the last visible badge and clicks after a reaction time.
class HideBot {
public:
    /// Advances `state` by one tick with generated pointer input.
    void play_tick(HideGameState& state, const Playfield& field);

private:
    std::optional<glm::vec2> last_seen_position_;
    glm::vec2 velocity_{};
    bulkkot::Duration visible_time_{};
};

}  // namespace game
