#pragma once

#include "particles/particle_batch.hpp"

// Conservative bounds on particles, computed without evaluating any particle.

namespace bulkkot {

/// Returns the maximum number of steps that a seek simulates for one particle; 0 for closed-form motion.
double count_replay_steps(const Emitter& emitter);
float get_max_size(const Emitter& emitter);
/// Returns an upper bound on any color channel of any particle.
float get_peak_intensity(const Emitter& emitter);

/// Returns a rectangle that contains the closed-form descendants, up to `size` wide, of `root_count` root
/// particles.
Rect compute_emission_bounds(const SubEmitterChain& chain, const EmissionRecord& record,
                             std::int32_t root_count, float size);

/// Returns an upper bound on the length that `stretch` adds to a particle of `record`.
float get_max_stretch_length(const SubEmitterChain& chain, const EmissionRecord& record);

}  // namespace bulkkot
