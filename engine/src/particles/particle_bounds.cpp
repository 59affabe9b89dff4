#include "particles/particle_bounds.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace bulkkot {
namespace {

constexpr float diagonal = std::numbers::sqrt2_v<float>;

float get_max_magnitude(Range range) {
    return std::max(std::abs(range.min), std::abs(range.max));
}

float get_max_component(float value) {
    return value;
}

float get_max_component(glm::vec3 color) {
    return std::max({color.r, color.g, color.b});
}

template <class T>
float get_curve_maximum(const std::vector<CurveKey<T>>& keys) {
    float maximum = keys.empty() ? 1 : 0;
    for (const CurveKey<T>& key : keys) maximum = std::max(maximum, get_max_component(key.value));
    return maximum;
}

Rect sweep_rect(const Rect& rect, glm::vec2 offset) {
    return {rect.min + glm::min(offset, 0.0F), rect.max + glm::max(offset, 0.0F)};
}

/// Particles stay within `margin` of `path` and do not exceed `speed`, ignoring stepped forces.
struct MotionBounds {
    Rect path;
    float margin;
    float speed;
};

MotionBounds compute_motion_bounds(const SubEmitterChain& chain, const EmissionRecord& record,
                                   std::int32_t root_count) {
    Rect path = sweep_rect({record.origin, record.origin}, record.step * static_cast<float>(root_count));
    float margin = 0;
    float speed = glm::length(record.velocity);
    for (const Emitter* level : chain.get_levels()) {
        const auto [velocity_factor, acceleration_factor] =
            compute_drag_factors(level->drag, std::clamp(level->life.max, 0.0F, record.age));
        const float corner = level->shape == Shape::rectangle || level->has_shape_points() ? diagonal : 1;
        const float own_speed = get_max_magnitude(level->speed) + get_max_magnitude(level->expand) * corner;
        const float radius =
            get_max_magnitude(level->orbit_radius) + get_max_magnitude(level->end_radius.value_or(Range{}));
        const float own_margin = glm::length(level->offset) +
                                 glm::length(level->extent) * (level->has_shape_points() ? diagonal : 1) +
                                 own_speed * velocity_factor + radius;
        const float inherited = speed * std::abs(level->inherit);

        path = sweep_rect(path, level->get_acceleration() * acceleration_factor * record.scale);
        margin += own_margin * record.scale + inherited * velocity_factor;
        speed =
            inherited + record.scale * (own_speed + glm::length(level->get_acceleration()) * velocity_factor +
                                        glm::radians(get_max_magnitude(level->orbit)) * own_margin +
                                        radius / std::max(level->life.min, 0.001F));
    }
    return {path, margin, speed};
}

}  // namespace

DragFactors compute_drag_factors(float drag, float seconds) {
    const double decay = double{drag} * seconds;
    if (decay < 1e-4) return {seconds, seconds * seconds / 2};
    const double velocity_factor = -std::expm1(-decay) / drag;
    return {static_cast<float>(velocity_factor), static_cast<float>((seconds - velocity_factor) / drag)};
}

double count_replay_steps(const Emitter& emitter) {
    return emitter.is_stepped() ? std::max(emitter.life.max, 0.0F) * steps_per_second : 0;
}

float get_max_size(const Emitter& emitter) {
    return std::max({emitter.size.max, emitter.end_size.value_or(Range{}).max, 0.0F}) *
           get_curve_maximum(emitter.size_curve) * std::max(emitter.aspect, 1.0F);
}

float get_peak_intensity(const Emitter& emitter) {
    const ColorRange end = emitter.end_color.value_or(emitter.color);
    const Color maximum = glm::clamp(
        glm::max(glm::max(emitter.color.min, emitter.color.max), glm::max(end.min, end.max)), 0.0F, 1.0F);
    const bool any_color = emitter.recolor || emitter.hue != Range{};
    return (any_color ? 1 : get_max_component(glm::vec3(maximum))) * maximum.a *
           get_curve_maximum(emitter.gradient) * get_curve_maximum(emitter.alpha_curve) * emitter.brightness;
}

Rect compute_emission_bounds(const SubEmitterChain& chain, const EmissionRecord& record,
                             std::int32_t root_count, float size) {
    const auto [path, margin, speed] = compute_motion_bounds(chain, record, root_count);
    const Emitter& leaf = chain.get_leaf();
    const float half = size * record.scale / 2 * (leaf.texture.image ? diagonal : 1);
    return path.get_expanded(margin + half + speed * leaf.stretch + 1);
}

float get_max_stretch_length(const SubEmitterChain& chain, const EmissionRecord& record) {
    const Emitter& leaf = chain.get_leaf();
    if (leaf.stretch == 0) return 0;
    float acceleration =
        get_max_magnitude(leaf.radial) + get_max_magnitude(leaf.tangential) + leaf.turbulence;
    for (const Attractor& attractor : leaf.attractors) acceleration += std::abs(attractor.strength);
    const float added_speed = acceleration * record.scale *
                              compute_drag_factors(leaf.drag, std::max(leaf.life.max, 0.0F)).velocity_factor;
    return (compute_motion_bounds(chain, record, 0).speed + added_speed) * leaf.stretch;
}

}  // namespace bulkkot
