#include "bulkkot/particles/emission_schedule.hpp"

#include <algorithm>

#include "particles/sub_emitter_chain.hpp"

namespace bulkkot {
namespace {

/// Returns for how long the emitter is active, up to `max_seconds`.
double get_active_seconds(const EmissionSchedule& schedule, Duration emission_length, double max_seconds) {
    return std::clamp(to_seconds(std::min(emission_length, schedule.end_time) - schedule.start_time), 0.0,
                      max_seconds);
}

double count_pooled_births(const Emitter& root, double seconds) {
    return root.pool > 0 ? std::min(root.rate * seconds, count_max_pooled_births(root, seconds)) : 0;
}

}  // namespace

PlayCost& PlayCost::operator+=(const PlayCost& other) {
    record_count += other.record_count;
    pooled_rate += other.pooled_rate;
    return *this;
}

PlayCost estimate_cost(const Emitter& root, const EmissionSchedule& schedule, Duration emission_length) {
    // A record is kept for as long as any of its descendants may live.
    const double seconds = get_active_seconds(schedule, emission_length, to_seconds(schedule.max_lifetime));
    const double cycles = std::ceil(seconds / to_seconds(schedule.cycle_duration));
    const double bursts =
        std::min(static_cast<double>(schedule.burst_count), std::ceil(seconds / root.burst_gap));
    return {cycles * (bursts + (root.rate > 0 && root.loop ? 1 : 0)) + count_pooled_births(root, seconds),
            root.pool > 0 ? root.rate : 0};
}

double count_replayed_births(const Emitter& root, const EmissionSchedule& schedule,
                             Duration emission_length) {
    const double max_seconds =
        schedule.max_replayed_births / std::max(double{root.rate}, 1.0) + to_seconds(schedule.max_lifetime);
    const double seconds = get_active_seconds(schedule, emission_length, max_seconds);
    // Each cycle of a loop costs about as much as a birth.
    return root.pool > 0 ? count_pooled_births(root, seconds) + seconds / to_seconds(schedule.cycle_duration)
                         : 0;
}

}  // namespace bulkkot
