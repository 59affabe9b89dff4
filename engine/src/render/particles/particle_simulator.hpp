#pragma once

#include <array>
#include <map>

#include "gl/device.hpp"
#include "render/particles/emission_dispatcher.hpp"
#include "render/particles/particle_program.hpp"
#include "render/particles/slot_dispatcher.hpp"

namespace bulkkot {

/// Keeps the states of stepped particles in GPU buffers, and advances them to the time that is drawn.
///
/// The states are only a cache. A particle without a usable state is simulated from its birth, so a seek
/// costs at most one lifetime. Each pass copies the live particles to the other buffer, which compacts them
/// without an allocator.
class ParticleSimulator {
public:
    explicit ParticleSimulator(SlotDispatcher& dispatcher) : dispatcher_(&dispatcher) {}
    virtual ~ParticleSimulator() = default;

    /// The result is valid until the next call for the same emitter of the same system.
    SimulatedParticleBatch simulate_batch(const TexturedParticleBatch& batch, RenderContext& context);
    /// Call it once per frame. It frees the states of emitters that were destroyed or have not been drawn
    /// recently.
    void release_unused();
    [[nodiscard]] std::int64_t get_allocated_bytes() const;

protected:
    /// Runs the compute shader that writes the new states to storage binding 1.
    virtual void dispatch_steps(const SimulatedParticleBatch& simulated, const std::string& defines,
                                double step_count, RenderContext& context);

private:
    struct StateBuffer {
        gl::Buffer buffer;
        std::int64_t capacity = 0;
    };

    struct EmitterState {
        std::weak_ptr<const void> system;
        /// The first holds the current states.
        std::array<StateBuffer, 2> buffers{};
        std::vector<EmissionRecord> records{};
        Steps step{};
        int thinning_shift = 0;
        int idle_frames = 0;
    };

    static void match_cached_states(EmitterState& emitter_state, const TexturedParticleBatch& batch);
    void run_pass(EmitterState& emitter_state, const TexturedParticleBatch& batch, double step_count,
                  RenderContext& context);

    SlotDispatcher* dispatcher_;
    ParticleProgram compute_program_{{"simulate_slots.comp"}, 430};
    ParticleProgram feedback_program_{{"simulate.vert"}, 330};
    EmissionDispatcher emission_dispatcher_;
    std::map<std::pair<const void*, std::size_t>, EmitterState> emitter_states_;
};

}  // namespace bulkkot
