#pragma once

#include <span>

#include "bulkkot/particles/effect.hpp"

namespace bulkkot {

/// An emitter and its ancestors. The effect must be valid and outlive the chain.
///
/// Only root particles are recorded. Each has a fixed number of slots for descendants, and the GPU derives a
/// slot's particle from the slot index and the time.
class SubEmitterChain {
public:
    SubEmitterChain(const Effect& effect, std::size_t emitter);

    /// Returns the emitters from root to leaf.
    [[nodiscard]] std::span<const Emitter* const> get_levels() const { return levels_; }
    [[nodiscard]] std::size_t get_depth() const { return levels_.size() - 1; }
    [[nodiscard]] const Emitter& get_root() const { return *levels_.front(); }
    [[nodiscard]] const Emitter& get_leaf() const { return *levels_.back(); }

    /// Returns the ages at which a particle at `level` may have a live descendant in the leaf emitter.
    [[nodiscard]] Range get_active_ages(std::size_t level = 0) const;
    /// Returns the number of slots at `level` per parent particle. A trail reuses the slots of dead
    /// particles.
    [[nodiscard]] double count_slots(std::size_t level) const;
    [[nodiscard]] double count_slots_per_root() const;
    /// Returns the maximum number of simultaneously active root particles in one stationary play.
    [[nodiscard]] double count_max_roots() const;

private:
    std::vector<const Emitter*> levels_;
};

/// Estimates the maximum number of births that the pool of `root` admits in `seconds`; infinite without a
/// pool.
double count_max_pooled_births(const Emitter& root, double seconds);

/// Returns the maximum time, in seconds, from the birth of a `root` particle to the death of its last
/// descendant.
float get_max_lifetime(const Effect& effect, const Emitter& root);

}  // namespace bulkkot
