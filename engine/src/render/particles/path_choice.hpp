#pragma once

#include "bulkkot/render/particle_path.hpp"
#include "render/particles/particle_renderer.hpp"

namespace bulkkot {

/// The implementation of each ParticlePath for one surface.
struct ParticlePaths {
    ParticleRenderer& instanced;
    ParticleRenderer& splat;
    ParticleRenderer& tiled;
};

using PathVisitor = std::function<void(ParticleRenderer&, Batches)>;

/// Partitions `batches` among `paths`, and calls `visit` for each group in drawing order. `requested_path`
/// gets all that it supports, and `automatic` minimizes the estimated cost.
void choose_paths(Batches batches, ParticlePath requested_path, const ParticlePaths& paths,
                  const RenderContext& context, const PathVisitor& visit);

}  // namespace bulkkot
