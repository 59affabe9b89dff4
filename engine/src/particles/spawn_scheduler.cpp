#include "particles/spawn_scheduler.hpp"

#include <algorithm>
#include <functional>

#include "bulkkot/core/random.hpp"

namespace bulkkot {
namespace {

/// Births per second, for any speed and `spacing`.
constexpr double max_birth_rate = 1e8;

std::int64_t get_first_birth_index(double births) {
    return static_cast<std::int64_t>(std::ceil(births - 0.5));
}

bool is_continuation(const Emission& last, const Emission& next) {
    constexpr Duration tolerance{16};
    return !next.is_burst() && last.interval == next.interval && last.first + last.count == next.first &&
           last.segment == next.segment &&
           std::chrono::abs(last.get_birth_time(last.count) - next.birth_time) < tolerance;
}

}  // namespace

void SpawnScheduler::Stream::set_rate(Duration active_time, double new_rate) {
    if (active_time == emitted_until && new_rate == rate) return;
    // Carry over only the fractional birth count, so that editing the schedule causes no burst of catch-up
    // births.
    *this = {new_rate, count_births(emitted_until), active_time, active_time};
}

double SpawnScheduler::Stream::count_births(Duration active_time) const {
    return births_at_start + rate * to_seconds(active_time - start);
}

void SpawnScheduler::emit(const Request& request) {
    const auto& [emitter, schedule, segment, scale, from, to, min_birth_time] = request;
    drop_expired(min_birth_time);
    if (from >= to) return;

    const double spacing = emitter.spacing * scale;
    const double distance_rate = spacing > 0 ? glm::length(segment.velocity) / spacing : 0;
    rate_stream_.set_rate(schedule.get_active_time(from),
                          std::min(double{emitter.rate} * segment.flow, max_birth_rate));
    distance_stream_.set_rate(schedule.get_active_time(from),
                              std::min(distance_rate * segment.flow, max_birth_rate));

    const double replayed_seconds =
        emitter.pool > 0 ? schedule.max_replayed_births / std::max(rate_stream_.rate, 1.0) : 0;
    Request recent = request;
    recent.from = std::max(from, min_birth_time - from_seconds(replayed_seconds));
    for (std::int64_t cycle = schedule.get_cycle_index(recent.from); cycle <= schedule.get_cycle_index(to);
         ++cycle) {
        emit_bursts(recent, cycle);
        emit_stream(emitter.pool > 0 ? recent : request, cycle, rate_stream_, hash_uint32(seed_ + 1));
        emit_stream(request, cycle, distance_stream_, hash_uint32(seed_ + 2));
    }
    rate_stream_.emitted_until = distance_stream_.emitted_until = schedule.get_active_time(to);
}

void SpawnScheduler::drop_expired(Duration min_birth_time) {
    // Amortizes the scan: it runs only after the list has grown by a quarter.
    if (emissions_.size() <= retained_count_ + retained_count_ / 4) return;
    std::erase_if(emissions_, [min_birth_time](const Emission& emission) {
        return emission.get_birth_time(emission.count) < min_birth_time;
    });
    retained_count_ = emissions_.size();
}

void SpawnScheduler::emit_bursts(const Request& request, std::int64_t cycle) {
    const EmissionSchedule& schedule = request.schedule;
    const Duration cycle_start = schedule.start_time + cycle * schedule.cycle_duration;
    const auto get_first_burst_index = [&](Duration time) {
        const Duration delay = std::max(time - cycle_start, Duration());
        return std::min((delay + schedule.burst_gap - Duration(1)) / schedule.burst_gap,
                        schedule.burst_count);
    };
    for (std::int64_t i = get_first_burst_index(request.from); i < get_first_burst_index(request.to); ++i) {
        const auto number = static_cast<std::uint32_t>(cycle * schedule.burst_count + i);
        add_emission({.birth_time = cycle_start + i * schedule.burst_gap,
                      .seed = hash_uint32(seed_ + 3 + number),
                      .segment = request.segment},
                     request.min_birth_time);
    }
}

void SpawnScheduler::emit_stream(const Request& request, std::int64_t cycle, const Stream& stream,
                                 std::uint32_t seed) {
    const EmissionSchedule& schedule = request.schedule;
    const Duration cycle_start = schedule.start_time + cycle * schedule.cycle_duration;
    const Duration from = std::max(request.from, cycle_start);
    const Duration to = std::min(request.to, cycle_start + schedule.active_duration);
    if (from >= to) return;

    const double births_before = stream.count_births(schedule.get_active_time(from));
    const std::int64_t first = get_first_birth_index(births_before);
    const std::int64_t end = get_first_birth_index(stream.count_births(schedule.get_active_time(to)));
    if (first >= end) return;
    const double interval = 1 / stream.rate;
    const Duration birth_time =
        from + from_seconds((static_cast<double>(first) + 0.5 - births_before) * interval);
    const Emission candidates{birth_time, interval, first, end - first, seed, 0, request.segment};
    if (request.emitter.pool > 0) {
        emit_pooled(request, candidates);
    } else {
        add_emission(candidates, request.min_birth_time);
    }
}

void SpawnScheduler::emit_pooled(const Request& request, const Emission& candidates) {
    for (std::int64_t i = 0; i < candidates.count;) {
        const Duration birth_time = candidates.get_birth_time(i);
        for (; !death_times_.empty() && death_times_.front() <= birth_time; death_times_.pop_back())
            std::ranges::pop_heap(death_times_, std::greater());
        if (std::ssize(death_times_) >= request.emitter.pool) {
            i = std::max(i + 1,
                         static_cast<std::int64_t>(to_seconds(death_times_.front() - candidates.birth_time) /
                                                   candidates.interval));
            continue;
        }
        const auto [min_life, max_life] = request.emitter.life;
        const float life =
            glm::mix(min_life, max_life,
                     hash_to_fraction(candidates.seed, static_cast<std::uint32_t>(candidates.first + i)));
        death_times_.push_back(birth_time + from_seconds(life));
        std::ranges::push_heap(death_times_, std::greater());
        add_emission({birth_time, candidates.interval, candidates.first + i, 1, candidates.seed, 0,
                      candidates.segment},
                     request.min_birth_time);
        ++i;
    }
}

void SpawnScheduler::add_emission(const Emission& emission, Duration min_birth_time) {
    if (emission.get_birth_time(emission.count) < min_birth_time) return;
    // An emission of the other stream or a burst may have been added in between.
    const std::span recent = std::span(emissions_).last(std::min<std::size_t>(emissions_.size(), 3));
    for (Emission& last : recent) {
        if (last.seed != emission.seed || !is_continuation(last, emission)) continue;
        last.count += emission.count;
        return;
    }
    emissions_.push_back(emission);
    emissions_.back().serial = next_serial_++;
}

}  // namespace bulkkot
