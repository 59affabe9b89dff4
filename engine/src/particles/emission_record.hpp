#pragma once

#include <cstdint>

#include "bulkkot/core/color.hpp"
#include "bulkkot/core/geometry.hpp"
#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// The simulation time step of stepped particles.
using Steps = std::chrono::duration<std::int64_t, std::ratio<1, 60>>;
inline constexpr int steps_per_second = Steps::period::den;

/// The members of EmissionRecord that shaders read, as FIELD(GLSL type, name[, default]). The vertex
/// attributes and the GLSL struct are derived from this list too, in render/particles/emission_layout.cpp.
#define BULKKOT_EMISSION_FIELDS(FIELD)                                                                    \
    /* The position of the first root particle, and the offset from each to the next. */                  \
    FIELD(vec2, origin)                                                                                   \
    FIELD(vec2, step)                                                                                     \
    FIELD(vec2, velocity)                                                                                 \
    FIELD(float, scale)                                                                                   \
    FIELD(float, rotation)                                                                                \
    /* Alpha is 1 if the play has a color, and otherwise 0. */                                            \
    FIELD(vec4, color)                                                                                    \
    FIELD(float, age)                                                                                     \
    FIELD(float, interval)                                                                                \
    /* From the units of the colliders, and of the attractor positions, to effect units. */               \
    FIELD(float, obstacle_scale, 1)                                                                       \
    FIELD(float, attractor_scale, 1)                                                                      \
    FIELD(uint, seed)                                                                                     \
    /* The number of the first root particle, how many of its slots are skipped, and the slot count. */   \
    FIELD(uint, first)                                                                                    \
    FIELD(int, skip)                                                                                      \
    FIELD(int, count)                                                                                     \
    /* ParticleSimulator sets the next five: the index of the first state, its index before this pass, */ \
    /* how many slots had a state, and the steps of this pass relative to the current one (0 or less). */ \
    FIELD(int, state)                                                                                     \
    FIELD(int, old_state)                                                                                 \
    FIELD(int, old_count)                                                                                 \
    FIELD(int, from_step)                                                                                 \
    FIELD(int, to_step)                                                                                   \
    /* The original slot count of a thinned record, whose `count` is in blocks. Otherwise 0. */           \
    FIELD(int, unthinned_count)                                                                           \
    /* The rest is for stepped particles. Unlike `origin` and `age`, it gives a particle the same bits */ \
    /* in every frame and under every camera, so the simulation is independent of the drawn frames. */    \
    /* Particle n is born `birth_phase + n * birth_phase_step` into a step, in units of 2^-32 steps. */   \
    FIELD(uint, birth_phase)                                                                              \
    FIELD(uint, birth_phase_step)                                                                         \
    /* The emitter position at `path_step` and its motion per step, in effect units from the anchor. */   \
    FIELD(vec2, path_origin)                                                                              \
    FIELD(vec2, path_velocity)                                                                            \
    /* `velocity` in effect units. */                                                                     \
    FIELD(vec2, source_velocity)                                                                          \
    /* Relative to the current step. */                                                                   \
    FIELD(int, path_step)

/// A range of the slots of an Emission at one instant.
struct alignas(16) EmissionRecord {
    using vec2 = glm::vec2;
    using vec4 = glm::vec4;
    using uint = std::uint32_t;
#define BULKKOT_DECLARE_FIELD(type, name, ...) type name{__VA_ARGS__};  // NOLINT(bugprone-macro-parentheses)
    BULKKOT_EMISSION_FIELDS(BULKKOT_DECLARE_FIELD)
#undef BULKKOT_DECLARE_FIELD

    // Shaders do not read the rest.

    /// Identifies the emission across frames.
    std::uint64_t id = 0;
    /// The part of the view that its particles may cover.
    Rect bounds{};

    /// Maps every position to `offset + zoom * position`.
    void transform(float zoom, glm::vec2 offset);
    /// Returns the `slots` slots that start at index `from`.
    [[nodiscard]] EmissionRecord get_slice(std::int32_t from, std::int32_t slots,
                                           std::int32_t slots_per_root) const;
};
static_assert(sizeof(EmissionRecord) == 176);

}  // namespace bulkkot
