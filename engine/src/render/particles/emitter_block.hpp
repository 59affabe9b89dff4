#pragma once

#include <array>

#include "bulkkot/particles/emitter_properties.hpp"
#include "particles/sub_emitter_chain.hpp"

namespace bulkkot {

/// The std140 layout of `Emitter` in shaders/common/emitter.glsl.
struct EmitterBlock {
    struct alignas(16) Level {
        glm::vec2 life, speed, direction, expand, offset, extent, turn, tilt, acceleration;
        glm::vec2 orbit, orbit_radius, end_radius;
        glm::uvec2 sample_step;
        float scatter, radius_changes, drag, inherit, delay, duration, rate;
        std::int32_t slots, shape, trigger;
        std::uint32_t salt;
    };

    struct alignas(16) Ramp {
        glm::vec4 color_change;
        float size_change, scale, bias;
    };

    /// Three curves, each with one ramp between consecutive keys.
    static constexpr std::size_t max_ramps = 3 * (EmitterProperty::max_keys - 1);

    explicit EmitterBlock(const SubEmitterChain& chain);

    std::array<Level, Effect::max_depth + 1> levels{};
    std::array<glm::vec4, 2> color{}, end_color{};
    glm::vec4 first_gradient{};
    glm::vec2 size{}, end_size{}, angle{}, end_angle{}, spin{}, hue{}, flicker_rate{}, frames{};
    glm::vec3 has_end{};
    float first_size{}, brightness{}, flicker{}, flicker_duty{}, recolor{};
    float stretch{}, frame_rate{}, random_frame{}, premultiplies{};
    std::int32_t color_mix{};
    float turbulence{}, turbulence_size{}, floor{};
    glm::vec2 radial{}, tangential{};
    float bounce{}, friction{}, since_step{};
    std::int32_t turbulence_step{};
    glm::vec4 to_pixels{}, first_frame{};
    glm::vec2 frame_extent{};
    float occlusion{}, aspect{}, align{};
    std::int32_t thinning_shift{};
    float kept_block_fraction{};
    std::int32_t slots_per_root{};
    alignas(16) std::array<glm::vec4, EmitterProperty::max_obstacles> attractors{};
    std::array<glm::vec4, EmitterProperty::max_obstacles> boxes{};
    std::array<Ramp, max_ramps> ramps{};
    /// The number of `ramps` in use.
    std::uint32_t ramp_count = 0;

private:
    void set_appearance(const Emitter& emitter);
    void set_forces(const Emitter& emitter);
    void set_curves(const Emitter& emitter);
    Ramp& find_or_add_ramp(float from, float to);
};

}  // namespace bulkkot
