#include "bulkkot/particles/emission_schedule.hpp"

#include <algorithm>

#include "particles/sub_emitter_chain.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

/// Rounding makes 0.1F exactly a tenth of a second, so that sums do not drift.
Duration round_to_microseconds(float seconds) {
    return from_seconds(std::round(double{seconds} * 1e6) / 1e6);
}

}  // namespace

EmissionSchedule::EmissionSchedule(const Effect& effect, const Emitter& root)
    : start_time(round_to_microseconds(root.delay) - round_to_microseconds(root.prewarm)),
      active_duration(root.duration ? round_to_microseconds(*root.duration) : never),
      cycle_duration(never),
      burst_gap(round_to_microseconds(root.burst_gap)),
      burst_count(root.burst > 0 ? root.bursts : 0),
      max_lifetime(round_to_microseconds(get_max_lifetime(effect, root))),
      end_time(never),
      max_replayed_births(
          1e7 / std::max(1.0, static_cast<double>(std::ranges::count_if(effect.emitters, &Emitter::pool)))) {
    // A burst at time 0 is emitted for any duration.
    burst_count = std::min(
        burst_count, std::max<std::int64_t>((active_duration + burst_gap - Duration(1)) / burst_gap, 1));
    const Duration last_burst = std::max<std::int64_t>(burst_count - 1, 0) * burst_gap;
    if (root.loop) {
        if (!root.duration) active_duration = last_burst + max_lifetime;
        active_duration = std::max<Duration>(active_duration, 10ms);
        cycle_duration = active_duration + round_to_microseconds(root.delay);
    } else {
        // An emitter with no bursts counts as continuous, since its rate may be 0 temporarily.
        const bool is_continuous = root.rate > 0 || root.spacing > 0 || burst_count == 0;
        end_time =
            start_time + std::max(is_continuous ? active_duration : Duration(), last_burst) + Duration(1);
    }
}

std::int64_t EmissionSchedule::get_cycle_index(Duration time) const {
    return std::max(time - start_time, Duration()) / cycle_duration;
}

Duration EmissionSchedule::get_active_time(Duration time) const {
    const std::int64_t cycles = get_cycle_index(time);
    return cycles * active_duration +
           std::clamp(time - start_time - cycles * cycle_duration, Duration(), active_duration);
}

Duration EmissionSchedule::get_last_death_time(Duration emission_length) const {
    return emission_length <= start_time ? Duration()
                                         : std::min(end_time - Duration(1), emission_length) + max_lifetime;
}

std::optional<Duration> get_effect_duration(const Effect& effect) {
    Duration duration{};
    for (const Emitter& emitter : effect.emitters) {
        if (emitter.is_child()) continue;
        const EmissionSchedule schedule(effect, emitter);
        if (schedule.end_time > EmissionSchedule::never / 2) return {};
        duration = std::max(duration, schedule.get_last_death_time());
    }
    return duration;
}

Duration get_preview_duration(const Effect& effect) {
    Duration duration = get_effect_duration(effect) ? 100ms : 2s;
    for (const Emitter& emitter : effect.emitters) {
        if (emitter.is_child()) continue;
        const EmissionSchedule schedule(effect, emitter);
        const Duration first_cycle_end =
            emitter.loop ? schedule.start_time + schedule.active_duration : schedule.end_time - Duration(1);
        const bool is_infinite = first_cycle_end > EmissionSchedule::never / 2;
        duration =
            std::max(duration, (is_infinite ? schedule.start_time + schedule.max_lifetime : first_cycle_end) +
                                   schedule.max_lifetime);
    }
    return duration;
}

}  // namespace bulkkot
