#pragma once

#include <optional>

#include "bulkkot/core/time.hpp"
#include "bulkkot/particles/effect.hpp"

namespace bulkkot {

/// The emission times of a root emitter, relative to the start of a play.
struct EmissionSchedule {
    /// An effectively infinite duration that can be added without overflow.
    static constexpr Duration never = Duration::max() / 8;

    /// `root` must be a root emitter of the valid `effect`.
    EmissionSchedule(const Effect& effect, const Emitter& root);

    Duration start_time;       ///< Start of the first cycle; negative if the emitter is prewarmed.
    Duration active_duration;  ///< Emission time per cycle.
    Duration cycle_duration;   ///< Time between the starts of consecutive cycles.
    Duration burst_gap;        ///< Time between bursts.
    std::int64_t burst_count;  ///< Bursts per cycle.
    Duration max_lifetime;     ///< Maximum time from a particle's birth to the death of its last descendant.
    Duration end_time;         ///< The first time after the last birth.
    /// The maximum number of pooled births that a seek replays. The pool reaches its steady state well before
    /// that.
    double max_replayed_births;

    /// Returns the zero-based index of the cycle that contains `time`.
    [[nodiscard]] std::int64_t get_cycle_index(Duration time) const;
    /// Returns the total emission time up to `time`.
    [[nodiscard]] Duration get_active_time(Duration time) const;
    /// Returns the time by which its last particle has died, in a play that emits for `emission_length`.
    [[nodiscard]] Duration get_last_death_time(Duration emission_length = never) const;
};

/// Returns the time at which the last particle of a stationary play dies, or `std::nullopt` for an infinite
/// effect.
std::optional<Duration> get_effect_duration(const Effect& effect);
/// Returns the effect's duration or, for an infinite effect, enough time to reach its steady state or
/// complete a loop.
Duration get_preview_duration(const Effect& effect);

/// Peak use of the resources that thinning does not reduce.
struct PlayCost {
    static constexpr double max_record_count = 2'000'000;  ///< The limit of `record_count`.
    static constexpr double max_pooled_rate = 10'000'000;  ///< The limit of `pooled_rate`.

    double record_count = 0;  ///< Bursts, loops and pooled births that the CPU stores.
    double pooled_rate = 0;   ///< Births per second into pools.

    PlayCost& operator+=(const PlayCost& other);  ///< Adds the members of `other`.
};

/// Estimates the cost of one root emitter in a play that emits for at most `emission_length`.
PlayCost estimate_cost(const Emitter& root, const EmissionSchedule& schedule,
                       Duration emission_length = EmissionSchedule::never);
/// Estimates how many births into the pool of `root` a seek replays after `emission_length` of emission.
double count_replayed_births(const Emitter& root, const EmissionSchedule& schedule, Duration emission_length);

}  // namespace bulkkot
