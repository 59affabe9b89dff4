#pragma once

#include "render/particles/atomic_splat.hpp"
#include "render/particles/particle_simulator.hpp"

// The compute shaders of a software renderer. Starting a thread is expensive there, so a small team of
// threads loops over the slots of each record, where a GPU has a thread for each slot.
namespace bulkkot::software {

inline constexpr int group_threads = 64;
/// The SIMD width of llvmpipe.
inline constexpr int max_team_size = 8;

/// Returns how many threads share one record, a power of two, and sets `u_team_shift` of `program` to match.
int set_team_size(const gl::Program& program, std::span<const EmissionRecord> records);

/// How shaders/software/splat_discs.glsl covers the discs of a batch with square blocks of pixels.
struct SplatBlocks {
    SplatBlocks(const ParticleBatch& batch, float pixel_ratio);

    [[nodiscard]] int get_pixel_count() const { return count * side * side; }
    [[nodiscard]] std::string format_defines() const;

    int side;
    /// For the widest disc.
    int count;
};

class TeamSimulator final : public ParticleSimulator {
public:
    using ParticleSimulator::ParticleSimulator;

protected:
    void dispatch_steps(const SimulatedParticleBatch& simulated, const std::string& defines,
                        double step_count, RenderContext& context) override;

private:
    ParticleProgram team_program_{{"simulate_teams.comp"}, 430};
    gl::Buffer records_;
};

class TeamSplat final : public AtomicSplat {
public:
    using AtomicSplat::AtomicSplat;

    [[nodiscard]] double estimate_cost(const TexturedParticleBatch& batch,
                                       const RenderContext& context) const override;

protected:
    [[nodiscard]] double estimate_resolve_cost(const Rect& bounds,
                                               const RenderContext& context) const override;
    void accumulate_batch(const SimulatedParticleBatch& simulated, const Grid& grid,
                          RenderContext& context) override;

private:
    ParticleProgram team_program_{{"splat_atomic.comp"}, 430};
    gl::Buffer records_;
};

}  // namespace bulkkot::software
