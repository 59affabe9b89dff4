#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "bulkkot/particles/emission_schedule.hpp"

namespace bulkkot {

/// The options of one play (a running instance) of an effect.
struct Play {
    /// The start time, which may be in the past or the future. By default, the time of the last `advance`.
    std::optional<Duration> start{};
    glm::vec2 position{};  ///< The initial position.
    /// The velocity that particles `inherit` until the play is moved. It does not move the play.
    glm::vec2 velocity{};
    float rotation = 0;  ///< Clockwise radians. Rotates shapes and directions, but not gravity or colliders.
    float scale = 1;     ///< Scales the effect and its attractors, but not the floor or boxes.
    std::optional<glm::vec3> color{};  ///< Replaces the color of emitters that have `recolor`.
    /// The origin of attractors, the floor and boxes; `position` by default. If it is set, `scale` does not
    /// move the attractors.
    std::optional<glm::vec2> anchor{};
    Duration lasts = EmissionSchedule::never;  ///< The maximum emission time.
    std::optional<std::uint32_t> seed{};       ///< Equal seeds give equal particles. By default it is unique.
    float obstacle_scale = 1;                  ///< Scales the floor and boxes about the anchor.
};

/// Identifies a play. Calls with the id of a finished play are ignored.
enum class PlayId : std::uint32_t {};

/// An effect and all its plays, which are drawn together. It stores no particles, so its memory and CPU time
/// depend only on the number of plays and bursts.
class ParticleSystem {
public:
    /// Throws Error if `effect` is invalid.
    explicit ParticleSystem(Effect effect);
    ParticleSystem(ParticleSystem&& other) noexcept;             ///< Takes over the plays of `other`.
    ParticleSystem& operator=(ParticleSystem&& other) noexcept;  ///< Takes over the plays of `other`.
    ~ParticleSystem();

    /// Returns the current effect.
    [[nodiscard]] const Effect& effect() const;
    /// Replaces the effect. Live particles change immediately, and spawn times change from now on. Throws
    /// Error, changing nothing, if `effect` is invalid.
    void set_effect(Effect effect);

    /// Starts a play. Throws Error if a number in `play` is not finite or a scale is not positive.
    PlayId play(const Play& play);
    /// Moves a play to `position` during the next `advance`, emitting along the path.
    void move(PlayId id, glm::vec2 position);
    /// Moves a play to `position` immediately, without emitting along the path.
    void teleport(PlayId id, glm::vec2 position);
    /// Sets the rotation, in clockwise radians, of the particles that a play spawns from now on.
    void turn(PlayId id, float rotation);
    /// Multiplies a play's spawns by `rate` and by `spacing` from now on.
    void set_flow(PlayId id, float flow);
    /// Stops a play's emission. Its live particles remain until they expire.
    void stop(PlayId id);

    /// Records the spawns up to `to`, and drops what had expired at `from`. Any time between the two can then
    /// be drawn, so in a tick pass its start and its end. To seek, pass any later time as both. Throws Error
    /// if they are more than an hour apart.
    void advance(Duration from, Duration to);

    /// Returns `to` of the last `advance`, if there was one.
    [[nodiscard]] std::optional<Duration> advanced_to() const;
    /// Returns the number of plays that have not been dropped by `advance`.
    [[nodiscard]] std::size_t get_play_count() const;

private:
    friend struct ParticleSystemState;
    std::unique_ptr<struct ParticleSystemState> state_;
};

}  // namespace bulkkot
