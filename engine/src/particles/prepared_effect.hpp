#pragma once

#include "bulkkot/particles/emission_schedule.hpp"
#include "particles/sub_emitter_chain.hpp"

namespace bulkkot {

/// A valid effect, and the data derived from it.
struct PreparedEffect {
    explicit PreparedEffect(Effect valid_effect);
    PreparedEffect(const PreparedEffect&) = delete;
    PreparedEffect& operator=(const PreparedEffect&) = delete;

    Effect effect;
    /// One for each emitter.
    std::vector<SubEmitterChain> chains;
    /// One for each emitter; `std::nullopt` for a child.
    std::vector<std::optional<EmissionSchedule>> schedules;
    Duration end_time{};
    Duration max_lifetime{};
    /// Whether a play that has stopped emitting leaves only bursts that fit in a BurstCache.
    bool is_cacheable = true;
};

}  // namespace bulkkot
