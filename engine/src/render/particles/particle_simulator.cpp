#include "render/particles/particle_simulator.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "gl/storage.hpp"

namespace bulkkot {
namespace {

constexpr std::int64_t state_bytes = 16;
/// Keeps a thread of the simulation shader below llvmpipe's limit of 65,535 loop iterations.
constexpr std::int32_t max_steps_per_pass = 120;
constexpr int max_idle_frames = 600;

/// The last step before the birth of a particle of `age`, relative to the current step.
std::int32_t get_step_before_birth(float age) {
    return -static_cast<std::int32_t>(std::ceil(age * steps_per_second)) - 1;
}

/// Assigns each record a range of states, padded to a multiple of `length`. Returns the total state count.
std::int64_t assign_state_indices(std::span<EmissionRecord> records, std::int32_t length) {
    std::int64_t end = 0;
    for (EmissionRecord& record : records) {
        record.state = static_cast<std::int32_t>(std::min<std::int64_t>(end, INT32_MAX));
        end += divide_round_up(std::int64_t{record.count}, length) * length;
    }
    return end;
}

}  // namespace

SimulatedParticleBatch ParticleSimulator::simulate_batch(const TexturedParticleBatch& batch,
                                                         RenderContext& context) {
    EmitterState& emitter_state = emitter_states_[{batch.system.get(), batch.emitter_index}];
    if (emitter_state.system.expired()) emitter_state = {batch.system};
    emitter_state.idle_frames = 0;
    match_cached_states(emitter_state, batch);

    for (bool is_current = false; !is_current;) {
        std::int32_t step_count = 1;
        for (EmissionRecord& record : emitter_state.records) {
            record.to_step = std::min(record.from_step + max_steps_per_pass, 0);
            step_count = std::max(step_count, record.to_step - record.from_step);
        }
        run_pass(emitter_state, batch, step_count, context);
        is_current = true;
        for (EmissionRecord& record : emitter_state.records) {
            std::tie(record.old_state, record.old_count, record.from_step) =
                std::tuple(record.state, record.count, record.to_step);
            is_current = is_current && record.to_step == 0;
        }
    }
    return {batch, emitter_state.records, &emitter_state.buffers[0].buffer};
}

/// Replaces the cached records with the batch's, each referring to the cached states that it can resume
/// from.
void ParticleSimulator::match_cached_states(EmitterState& emitter_state, const TexturedParticleBatch& batch) {
    const Steps now = std::chrono::floor<Steps>(batch.time);
    const std::int64_t cached_step = (std::exchange(emitter_state.step, now) - now).count();
    std::vector<EmissionRecord> old_records = std::exchange(emitter_state.records, batch.records);
    const int shift = batch.thinning_shift;
    if (std::exchange(emitter_state.thinning_shift, shift) != shift) old_records.clear();
    std::ranges::sort(old_records, {}, &EmissionRecord::id);

    for (auto [index, record] : std::views::enumerate(emitter_state.records)) {
        record.from_step = get_step_before_birth(record.age);
        const auto old = std::ranges::lower_bound(old_records, record.id, {}, &EmissionRecord::id);
        if (cached_step > 0 || cached_step < record.from_step || old == old_records.end() ||
            old->id != record.id)
            continue;
        // In local space, rotating a play changes the initial velocity of its particles.
        if (old->rotation != record.rotation && index >= std::ssize(batch.runs)) continue;
        const auto expired_count = static_cast<std::int32_t>((record.first >> shift) - (old->first >> shift));
        const std::int32_t cached_count = std::clamp(old->count - expired_count, 0, record.count);
        // Particles without a state must have been born after `cached_step`, or they would miss steps. The
        // shader simulates the new bursts of a run from their birth.
        const float max_uncached_age =
            record.age -
            record.interval *
                std::ldexp(static_cast<float>(std::max(cached_count - (shift > 0 ? 1 : 0), 0)), shift);
        const bool is_run = index < std::ssize(batch.runs);
        if (expired_count < 0 || (!is_run && cached_count < record.count &&
                                  get_step_before_birth(max_uncached_age) + 2 < cached_step))
            continue;
        record.old_state = old->state + expired_count;
        record.old_count = cached_count;
        record.from_step = static_cast<std::int32_t>(cached_step);
    }
}

void ParticleSimulator::run_pass(EmitterState& emitter_state, const TexturedParticleBatch& batch,
                                 double step_count, RenderContext& context) {
    const std::int32_t length = context.device.has_compute ? 1
                                                           : EmissionDispatcher::choose_instance_length(
                                                                 emitter_state.records, step_count);
    const std::int64_t state_count = assign_state_indices(emitter_state.records, length);
    if (state_count > context.device.max_buffer_vectors) {
        throw Error(
            std::format("this OpenGL driver can simulate at most {} stepped particles per emitter, not {}.",
                        format_thousands(context.device.max_buffer_vectors), format_thousands(state_count)));
    }
    auto& [old_states, new_states] = emitter_state.buffers;
    if (state_count > new_states.capacity || state_count < new_states.capacity / 4) {
        new_states.capacity = state_count;
        gl::allocate_buffer(new_states.buffer, state_count * state_bytes,
                            "allocating the states of stepped particles");
    }

    const Emitter& emitter = batch.get_emitter();
    const std::string defines =
        gl::format_define("ATTRACTORS", static_cast<int>(emitter.attractors.size())) +
        gl::format_define("TURBULENT", emitter.turbulence > 0) +
        gl::format_define("TURBULENCE_STEPS", static_cast<int>(turbulence_period.count()));
    const SimulatedParticleBatch simulated{batch, emitter_state.records,
                                           old_states.capacity > 0 ? &old_states.buffer : nullptr};

    if (context.device.has_compute) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, new_states.buffer.name());
        dispatch_steps(simulated, defines, step_count, context);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    } else {
        feedback_program_.use(simulated, defines, context);
        // Transform feedback needs a complete framebuffer, although nothing is rasterized.
        context.pipeline.apply_state({.framebuffer = context.surface.framebuffer,
                                      .vertex_array = emission_dispatcher_.get_vertex_array(),
                                      .discards_primitives = true});
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, new_states.buffer.name());
        glBeginTransformFeedback(GL_POINTS);
        emission_dispatcher_.draw_chunks(split_records(emitter_state.records, length, 1), length, 1,
                                         step_count, context);
        glEndTransformFeedback();
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    }
    std::swap(old_states, new_states);
}

void ParticleSimulator::dispatch_steps(const SimulatedParticleBatch& simulated, const std::string& defines,
                                       double step_count, RenderContext& context) {
    const gl::Program& program = compute_program_.use(
        simulated, defines + gl::format_define("GROUP_THREADS", SlotDispatcher::group_threads), context);
    dispatcher_->add_batch(simulated, context);
    dispatcher_->dispatch(
        program, step_count, [](int) { return SlotDispatcher::group_threads; }, context);
}

void ParticleSimulator::release_unused() {
    for (auto& [key, emitter_state] : emitter_states_) ++emitter_state.idle_frames;
    std::erase_if(emitter_states_, [](const auto& entry) {
        return entry.second.system.expired() || entry.second.idle_frames > max_idle_frames;
    });
}

std::int64_t ParticleSimulator::get_allocated_bytes() const {
    std::int64_t states = 0;
    for (const auto& [key, emitter_state] : emitter_states_)
        states += emitter_state.buffers[0].capacity + emitter_state.buffers[1].capacity;
    return states * state_bytes;
}

}  // namespace bulkkot
