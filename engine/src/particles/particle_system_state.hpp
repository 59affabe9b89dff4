#pragma once

#include <deque>

#include "bulkkot/particles/particle_system.hpp"
#include "particles/burst_cache.hpp"
#include "particles/prepared_effect.hpp"
#include "particles/spawn_scheduler.hpp"

namespace bulkkot {

/// Times are relative to `play.start`.
struct PlayState {
    PlayId id;
    Play play;
    /// Births are recorded up to this time.
    Duration emitted_until;
    MotionSegment segment;
    /// Emitter position at `emitted_until`, and its target for the next `advance()`.
    glm::vec2 position;
    glm::vec2 target_position;
    /// One for each emitter.
    std::vector<SpawnScheduler> schedulers{};

    /// Returns the record of `emission` at `time`, starting at its root particle `first_root`, with `count`
    /// 0.
    [[nodiscard]] EmissionRecord create_record(const Emission& emission, const Emitter& root, Duration time,
                                               std::int64_t first_root) const;
};

/// The private data of a ParticleSystem.
struct ParticleSystemState {
    std::shared_ptr<const PreparedEffect> prepared;
    /// Sorted by id.
    std::deque<PlayState> plays;
    /// The number of leading plays whose bursts are in `burst_caches`.
    std::ptrdiff_t cached_play_count = 0;
    /// Empty, or one for each emitter.
    std::vector<BurstCache> burst_caches;
    std::optional<Duration> advanced_to;
    /// It also identifies the system: the renderer keeps simulation state for as long as this object lives.
    std::shared_ptr<std::uint32_t> next_id = std::make_shared<std::uint32_t>();

    static const ParticleSystemState& get(const ParticleSystem& system) { return *system.state_; }

    PlayState* find_play(PlayId id);
    void emit(PlayState& state, Duration from, Duration to) const;
    void drop_finished_plays(Duration time);
    void cache_closed_plays();
    void clear_burst_caches();
};

}  // namespace bulkkot
