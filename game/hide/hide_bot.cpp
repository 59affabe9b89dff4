#include "game/hide/hide_bot.hpp"

namespace game {

void HideBot::play_tick(HideGameState& state, const Playfield& field) {
    constexpr bulkkot::Duration reaction_time = std::chrono::milliseconds(1400);
    const glm::vec2 target_position = state.get_runners().front().position;
    const bool is_seeking = state.get_phase() == HideGameState::Phase::seeking;
    const bool is_lit = glm::distance(target_position, state.get_light_position()) <
                        0.8F * state.get_round_settings().light_radius * field.unit;
    visible_time_ = is_seeking && is_lit ? visible_time_ + bulkkot::tick_length : bulkkot::Duration();
    if (is_seeking && (is_lit || state.get_badge_brightness(0, state.get_time()) > 0))
        last_seen_position_ = target_position;

    velocity_ +=
        ((last_seen_position_.value_or(state.get_light_position()) - state.get_light_position()) * 7.0F -
         velocity_) *
        bulkkot::smoothing_per_tick(12);
    const glm::vec2 pointer = state.get_light_position() + velocity_ * bulkkot::tick_seconds;
    const bool clicks_target =
        visible_time_ > reaction_time && glm::distance(pointer, target_position) < 32 * field.unit;
    const bool restarts = state.get_phase() == HideGameState::Phase::over &&
                          state.get_time() - state.get_phase_start() > 3 * HideGameState::restart_delay;
    state.tick(field, pointer, std::span(&pointer, clicks_target || restarts ? 1 : 0));
}

}  // namespace game
