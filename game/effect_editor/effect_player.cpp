#include "game/effect_editor/effect_player.hpp"

#include <algorithm>
#include <utility>

namespace game {
namespace {

using bulkkot::Duration;

bool differs_only_in_rates(bulkkot::Effect first, const bulkkot::Effect& second) {
    for (std::size_t i = 0; i < std::min(first.emitters.size(), second.emitters.size()); ++i) {
        first.emitters[i].rate = second.emitters[i].rate;
        first.emitters[i].spacing = second.emitters[i].spacing;
    }
    return first == second;
}

}  // namespace

EffectPlayer::EffectPlayer(bulkkot::Effect effect, const bulkkot::Play& play)
    : system_(std::move(effect)), play_(play) {
    play_.anchor = play.position;
    seek({}, {});
}

void EffectPlayer::update(Duration start) {
    system_.advance(to_effect_time(start), to_effect_time(start) + bulkkot::tick_length);
}

void EffectPlayer::seek(Duration time, Duration now) {
    system_ = bulkkot::ParticleSystem(system_.effect());
    start_time_ = now - time;
    id_ = system_.play(play_);
    system_.advance(time, time);
}

void EffectPlayer::set_effect(const bulkkot::Effect& effect, Duration now, bool is_playing) {
    const bool is_rate_edit = is_playing && differs_only_in_rates(system_.effect(), effect);
    system_.set_effect(effect);
    if (is_rate_edit) return;
    // A seek replays a pool, so without wrapping the time each edit would be slower than the last.
    const bool has_pool = std::ranges::any_of(
        effect.emitters, [](const bulkkot::Emitter& emitter) { return emitter.pool > 0; });
    const Duration length = get_preview_duration(effect);
    const Duration time = to_effect_time(now);
    seek(has_pool && is_playing && time > 2 * length ? length + time % length : time, now);
}

void EffectPlayer::move(glm::vec2 position) {
    system_.move(id_, play_.position = position);
}

void EffectPlayer::teleport(glm::vec2 position) {
    system_.teleport(id_, play_.position = position);
}

void EffectPlayer::set_anchor(glm::vec2 anchor, Duration now) {
    if (anchor == play_.anchor) return;
    play_.position += anchor - *std::exchange(play_.anchor, anchor);
    seek(to_effect_time(now), now);
}

}  // namespace game
