#include "render/particles/emitter_block.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

#include "bulkkot/core/random.hpp"

namespace bulkkot {
namespace {

constexpr std::uint32_t golden_step = 0x9E3779B9;
/// The R2 low-discrepancy sequence (plastic ratio), which covers a square evenly.
constexpr glm::uvec2 plastic_steps{0xC13FA9A9, 0x91E10DA5};

glm::vec2 to_vector(Range range) {
    return {range.min, range.max};
}

glm::vec2 to_radians(Range degrees) {
    return glm::radians(to_vector(degrees));
}

void set_even_sampling(const Emitter& emitter, EmitterBlock::Level& level) {
    level.scatter = 0;
    level.sample_step = {golden_step, 0};
    if (emitter.shape == Shape::line || emitter.shape == Shape::ring) {
        if (emitter.burst > 1) level.sample_step.x = UINT32_MAX / static_cast<std::uint32_t>(emitter.burst);
    } else if (!emitter.has_shape_points()) {
        // A burst on a disc or a sphere is a Fibonacci lattice: golden angles, at equal steps of area.
        const bool is_lattice = emitter.shape != Shape::rectangle && emitter.burst > 1 && emitter.rate == 0 &&
                                emitter.spacing == 0;
        level.sample_step =
            is_lattice ? glm::uvec2(golden_step, UINT32_MAX / static_cast<std::uint32_t>(emitter.burst))
                       : plastic_steps;
        // Jitter hides the lattice.
        level.scatter =
            std::min(0.35F / std::sqrt(std::max({static_cast<float>(emitter.burst), emitter.rate, 1.0F})),
                     is_lattice ? 0.02F : 0.1F);
    }
}

EmitterBlock::Level create_level(const Emitter& emitter, double slots) {
    EmitterBlock::Level level{.life = to_vector(emitter.life),
                              .speed = to_vector(emitter.speed),
                              .direction = to_radians(emitter.direction),
                              .expand = to_vector(emitter.expand),
                              .offset = emitter.offset,
                              .extent = emitter.extent,
                              .turn = to_radians(emitter.turn),
                              .tilt = to_radians(emitter.tilt),
                              .acceleration = emitter.get_acceleration(),
                              .orbit = to_radians(emitter.orbit),
                              .orbit_radius = to_vector(emitter.orbit_radius),
                              .end_radius = to_vector(emitter.end_radius.value_or(Range{})),
                              .sample_step = {},
                              .scatter = 1,
                              .radius_changes = emitter.end_radius ? 1.0F : 0.0F,
                              .drag = emitter.drag,
                              .inherit = emitter.inherit,
                              .delay = emitter.delay,
                              .duration = emitter.duration.value_or(1e9F),
                              .rate = emitter.rate,
                              .slots = static_cast<std::int32_t>(slots),
                              .shape = static_cast<std::int32_t>(emitter.shape),
                              .trigger = static_cast<std::int32_t>(emitter.trigger),
                              .salt = 0};
    if (emitter.even) set_even_sampling(emitter, level);
    return level;
}

}  // namespace

EmitterBlock::EmitterBlock(const SubEmitterChain& chain) {
    for (std::size_t i = 0; i <= chain.get_depth(); ++i) {
        const Emitter* emitter = chain.get_levels()[i];
        levels[i] = create_level(*emitter, i > 0 ? chain.count_slots(i) : 1);
        // Hashes the emitter's index relative to the root, so that siblings differ.
        levels[i].salt = hash_uint32(static_cast<std::uint32_t>(emitter - &chain.get_root()));
    }
    set_appearance(chain.get_leaf());
    set_curves(chain.get_leaf());
    set_forces(chain.get_leaf());
}

void EmitterBlock::set_appearance(const Emitter& emitter) {
    const ColorRange last_color = emitter.end_color.value_or(emitter.color);
    color = {emitter.color.min, emitter.color.max};
    end_color = {last_color.min, last_color.max};
    size = to_vector(emitter.size);
    end_size = to_vector(emitter.end_size.value_or(Range{}));
    angle = to_radians(emitter.angle);
    end_angle = to_radians(emitter.end_angle.value_or(Range{}));
    spin = to_radians(emitter.spin);
    hue = to_radians(emitter.hue);
    flicker_rate = to_vector(emitter.flicker_rate);
    frames = emitter.frames;
    has_end = glm::bvec3(emitter.end_color.has_value(), emitter.end_size.has_value(),
                         emitter.end_angle.has_value());
    brightness = emitter.brightness;
    flicker = emitter.flicker;
    flicker_duty = emitter.flicker_duty;
    recolor = emitter.recolor ? 1 : 0;
    stretch = emitter.stretch;
    frame_rate = emitter.frame_rate;
    random_frame = emitter.random_frame ? 1 : 0;
    premultiplies = emitter.blend == Blend::custom ? 0 : 1;
    aspect = emitter.aspect;
    align = emitter.align ? 1 : 0;
    occlusion = emitter.blend == Blend::add ? 0 : 1;
    color_mix = static_cast<std::int32_t>(emitter.color_mix);
}

void EmitterBlock::set_forces(const Emitter& emitter) {
    turbulence = emitter.turbulence;
    turbulence_size = emitter.turbulence_size;
    floor = emitter.floor.value_or(0);
    radial = to_vector(emitter.radial);
    tangential = to_vector(emitter.tangential);
    bounce = emitter.bounce;
    friction = emitter.friction;
    std::ranges::transform(emitter.attractors, attractors.begin(), [](const Attractor& attractor) {
        return glm::vec4(attractor.position, attractor.strength, attractor.radius);
    });
    std::ranges::transform(emitter.boxes, boxes.begin(),
                           [](const Rect& box) { return glm::vec4(box.min, box.max); });
}

void EmitterBlock::set_curves(const Emitter& emitter) {
    const auto for_each_segment = [this](const auto& keys, const auto& add) {
        for (std::size_t i = 1; i < keys.size(); ++i) {
            if (keys[i].value != keys[i - 1].value)
                add(find_or_add_ramp(keys[i - 1].time, keys[i].time), keys[i].value - keys[i - 1].value);
        }
    };
    first_gradient = {evaluate_curve(emitter.gradient, 0), evaluate_curve(emitter.alpha_curve, 0)};
    first_size = evaluate_curve(emitter.size_curve, 0);
    for_each_segment(emitter.gradient,
                     [](Ramp& ramp, glm::vec3 change) { ramp.color_change += glm::vec4(change, 0); });
    for_each_segment(emitter.alpha_curve, [](Ramp& ramp, float change) { ramp.color_change.a += change; });
    for_each_segment(emitter.size_curve, [](Ramp& ramp, float change) { ramp.size_change += change; });
}

/// Curves with keys at the same times share a ramp.
EmitterBlock::Ramp& EmitterBlock::find_or_add_ramp(float from, float to) {
    const float scale = 1 / std::max(to - from, 1e-4F);
    const Ramp new_ramp{{}, 0, scale, -from * scale};
    for (Ramp& ramp : std::span(ramps).first(ramp_count)) {
        if (ramp.scale == new_ramp.scale && ramp.bias == new_ramp.bias) return ramp;
    }
    return ramps[ramp_count++] = new_ramp;
}

}  // namespace bulkkot
