#pragma once

#include <span>
#include <vector>

#include "bulkkot/particles/particle_system.hpp"
#include "particles/burst_cache.hpp"
#include "particles/prepared_effect.hpp"

namespace bulkkot {

/// Consecutive bursts of a BurstPage, represented by one record of a batch. In that record, `origin` and
/// `scale` are the transform of the bursts, `age` is the maximum age, and `count` is the total slot count.
struct BurstRun {
    std::shared_ptr<const BurstPage> page;
    std::int32_t first_burst;
    std::int32_t slots_per_burst;
};

/// The particles of one emitter of a particle system at one time.
struct ParticleBatch {
    std::shared_ptr<const PreparedEffect> prepared{};
    std::size_t emitter_index = 0;
    std::shared_ptr<const void> system{};
    Duration time{};

    /// The active records that may be visible, in drawing order.
    std::vector<EmissionRecord> records{};
    /// `runs[i]` belongs to `records[i]`. Their bursts are not culled until `expand_runs`.
    std::vector<BurstRun> runs{};
    /// Includes slots whose particle is dead or not yet born.
    std::int64_t slot_count = 0;
    /// Slots in emissions outside the view.
    std::int64_t culled_slot_count = 0;
    Rect bounds{};
    /// Upper bounds on any color channel and on the particle width.
    float peak_intensity = 0;
    float max_width = 0;
    /// Upper bound on the length that `stretch` adds.
    float max_stretch_length = 0;
    /// After thinning, a record's slot represents a block of 2^`thinning_shift` slots. The shader draws one
    /// particle from each of `kept_block_fraction` of the blocks.
    int thinning_shift = 0;
    float kept_block_fraction = 1;

    [[nodiscard]] bool is_thinned() const { return thinning_shift > 0 || kept_block_fraction < 1; }
    [[nodiscard]] const SubEmitterChain& get_chain() const { return prepared->chains[emitter_index]; }
    [[nodiscard]] const Emitter& get_emitter() const { return get_chain().get_leaf(); }
    /// Returns an upper bound on the pixels that one particle covers on a surface of `surface_size`.
    [[nodiscard]] double get_max_pixels_per_particle(glm::vec2 surface_size, float pixel_ratio) const;
    [[nodiscard]] std::int32_t get_slots_per_root() const {
        return static_cast<std::int32_t>(get_chain().count_slots_per_root());
    }
};

/// Returns a batch for each emitter that has particles at `time`.
std::vector<ParticleBatch> collect_batches(const ParticleSystem& system, Duration time, const Rect& view);

/// Maps every position to `offset + zoom * position`.
void transform(ParticleBatch& batch, float zoom, glm::vec2 offset);

/// Replaces each run with a record for each of its bursts that may be in view.
void expand_runs(ParticleBatch& batch);

/// Keeps `fraction` of the particles, spread evenly over their shapes and ages. The batch must have no runs.
void thin_batch(ParticleBatch& batch, double fraction);

/// Splits `records` into records of at most `max_slot_count` slots.
std::vector<EmissionRecord> split_records(std::span<const EmissionRecord> records,
                                          std::int32_t max_slot_count, std::int32_t slots_per_root);

}  // namespace bulkkot
