#pragma once

#include "canvas/effect_texture_cache.hpp"
#include "gl/program.hpp"
#include "render/particles/emitter_block.hpp"
#include "render/render_context.hpp"

// Shared by every path that evaluates particles in a shader.

namespace bulkkot {

/// The texture units of `u_shape_points` and `u_states`. The atlas has unit 0.
inline constexpr int shape_points_unit = 1;
inline constexpr int states_unit = 2;

/// Turbulence is periodic, which keeps its time within the precision of a float.
inline constexpr Steps turbulence_period = std::chrono::minutes(1);

/// A batch whose simulation state is current.
struct SimulatedParticleBatch {
    const TexturedParticleBatch& batch;
    /// The batch's records. For stepped particles they include the indices into `states`.
    std::span<const EmissionRecord> records;
    const gl::Buffer* states = nullptr;
};

/// The constants that select a variant of shaders/particles/particle.glsl.
struct ParticleFeatures {
    int depth;
    int ramp_count;
    int box_count;
    /// A root particle has too many descendants to divide a slot index exactly in floating point.
    bool has_many_slots;
    bool has_uniform_age;
    bool has_uniform_appearance;
    bool has_shapes;
    bool has_shape_points;
    bool has_orbits;
    bool has_end_values;
    bool has_floor;
    bool is_stepped;
    bool is_thinned;

    bool operator==(const ParticleFeatures&) const = default;
};

EmitterBlock create_emitter_block(const TexturedParticleBatch& batch, const RenderContext& context);
ParticleFeatures get_features(const TexturedParticleBatch& batch, const EmitterBlock& block);

/// The variants of a program that includes shaders/particles/spawn.glsl.
class ParticleProgram {
public:
    ParticleProgram(std::initializer_list<const char*> files, int glsl_version);

    /// Binds the variant for the batch and `extra_defines`, and uploads the batch's emitter block.
    const gl::Program& use(const SimulatedParticleBatch& simulated, const std::string& extra_defines,
                           RenderContext& context);
    /// The same for batches that share the features, shape points and states of `first`, with one block
    /// each.
    const gl::Program& use(const SimulatedParticleBatch& first, std::span<const EmitterBlock> blocks,
                           const std::string& extra_defines, RenderContext& context);

private:
    gl::ProgramVariants variants_;
    gl::Buffer block_;
    gl::Texture states_;
};

/// Whether its billboards may be rotated or non-square.
bool has_oriented_quads(const TexturedParticleBatch& batch);
/// The side in pixels of the square that one axis-aligned particle can cover.
int get_pixel_span(const ParticleBatch& batch, float pixel_ratio);

}  // namespace bulkkot
