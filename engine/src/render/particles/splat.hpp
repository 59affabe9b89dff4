#pragma once

#include "bulkkot/render/particle_path.hpp"
#include "gl/device.hpp"
#include "render/particles/particle_program.hpp"

// A splat draws many small particles with a compute shader, on OpenGL 4.3. It accumulates their color as
// integers, and then adds the sums to the target. AtomicSplat and LockstepSplat share these declarations.

namespace bulkkot {

/// Whether the device has compute shaders, and buffers large enough for the surface.
bool can_splat_on(const Device& device, glm::ivec2 surface_size);
/// Whether the batch consists of small, untextured, additive particles, and the surface allows a splat.
bool can_splat(const ParticleBatch& batch, const RenderContext& context);

}  // namespace bulkkot
