#pragma once

#include <span>
#include <vector>

#include "bulkkot/particles/emission_schedule.hpp"

namespace bulkkot {

/// An interval in which a play has constant velocity, rotation and flow.
struct MotionSegment {
    Duration start_time{};
    glm::vec2 origin{};
    glm::vec2 velocity{};
    /// Added to the velocity that particles inherit. It does not move the play.
    glm::vec2 launch_velocity{};
    /// Radians, clockwise.
    float rotation = 0;
    /// Multiplier of the births by rate and by distance.
    float flow = 1;

    [[nodiscard]] glm::vec2 get_position(Duration time) const {
        return origin + velocity * static_cast<float>(to_seconds(time - start_time));
    }
    bool operator==(const MotionSegment&) const = default;
};

/// A burst, or a run of evenly spaced births. A particle is a function of its emission, its index and the
/// time.
struct Emission {
    /// Birth time of the first particle.
    Duration birth_time{};
    /// Seconds between births, or 0 in a burst.
    double interval = 0;
    /// Index of the first particle.
    std::int64_t first = 0;
    /// Unused for a burst, which takes the emitter's current `burst`.
    std::int64_t count = 0;
    std::uint32_t seed = 0;
    /// Unique within its SpawnScheduler.
    std::uint32_t serial = 0;
    MotionSegment segment{};

    [[nodiscard]] bool is_burst() const { return interval == 0; }
    [[nodiscard]] Duration get_birth_time(std::int64_t index) const {
        return birth_time + from_seconds(interval * static_cast<double>(index));
    }
};

/// Computes the birth times for one root emitter in one play.
class SpawnScheduler {
public:
    /// Times are relative to the start of the play.
    struct Request {
        const Emitter& emitter;
        const EmissionSchedule& schedule;
        const MotionSegment& segment;
        /// The play's scale, which multiplies `spacing`.
        float scale;
        Duration from;
        Duration to;
        /// Particles born before this time are dead, and need no record.
        Duration min_birth_time;
    };

    explicit SpawnScheduler(std::uint32_t seed) : seed_(seed) {}

    /// Records the births in [from, to), and drops expired emissions. The cost is independent of the
    /// interval's length unless the emitter has a pool.
    void emit(const Request& request);

    /// May include expired emissions.
    [[nodiscard]] std::span<const Emission> get_emissions() const { return emissions_; }

private:
    /// The birth count as a linear function of the emitter's active time. Particle n is born when it reaches
    /// n + 1/2. It is evaluated, not accumulated, so the result is independent of the tick boundaries.
    struct Stream {
        double rate = 0;
        double births_at_start = 0;
        Duration start{};
        Duration emitted_until{};

        void set_rate(Duration active_time, double new_rate);
        [[nodiscard]] double count_births(Duration active_time) const;
    };

    void drop_expired(Duration min_birth_time);
    void emit_bursts(const Request& request, std::int64_t cycle);
    void emit_stream(const Request& request, std::int64_t cycle, const Stream& stream, std::uint32_t seed);
    void emit_pooled(const Request& request, const Emission& candidates);
    void add_emission(const Emission& emission, Duration min_birth_time);

    std::uint32_t seed_;
    std::uint32_t next_serial_ = 0;
    Stream rate_stream_;
    Stream distance_stream_;
    /// A min-heap of the death times of the particles in the pool.
    std::vector<Duration> death_times_;
    std::vector<Emission> emissions_;
    std::size_t retained_count_ = 0;
};

}  // namespace bulkkot
