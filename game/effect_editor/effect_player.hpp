#pragma once

#include "bulkkot/particles/particle_system.hpp"

namespace game {

/// One play of an effect, with its own clock that can seek forward and backward.
class EffectPlayer {
public:
    /// `play` provides the seed, and its position is the anchor of the colliders.
    EffectPlayer(bulkkot::Effect effect, const bulkkot::Play& play);

    [[nodiscard]] const bulkkot::ParticleSystem& get_system() const { return system_; }
    /// Converts the scene time `now` to effect time.
    [[nodiscard]] bulkkot::Duration to_effect_time(bulkkot::Duration now) const { return now - start_time_; }
    [[nodiscard]] glm::vec2 get_position() const { return play_.position; }
    [[nodiscard]] glm::vec2 get_anchor() const { return *play_.anchor; }

    void update(bulkkot::Duration start);
    /// Sets the effect time at scene time `now` to `time`, as if the play had always been at its current
    /// position.
    void seek(bulkkot::Duration time, bulkkot::Duration now);
    /// While playing, a rate change applies from `now` on. Any other change applies retroactively.
    void set_effect(const bulkkot::Effect& effect, bulkkot::Duration now, bool is_playing);

    /// Moves to `position` during the next tick, emitting along the path. A seek discards the path.
    void move(glm::vec2 position);
    void teleport(glm::vec2 position);
    /// Moves the anchor, and translates the play and its colliders by the same offset.
    void set_anchor(glm::vec2 anchor, bulkkot::Duration now);

private:
    bulkkot::ParticleSystem system_;
    bulkkot::Play play_;
    bulkkot::PlayId id_{};
    /// The scene time at effect time 0. The system runs on effect time, so a given effect time always renders
    /// the same image.
    bulkkot::Duration start_time_{};
};

}  // namespace game
