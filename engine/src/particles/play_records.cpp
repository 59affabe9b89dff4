#include <algorithm>

#include "particles/particle_system_state.hpp"

// Converts an Emission of a play to the record that the shaders read.

namespace bulkkot {
namespace {

/// The fractional part, in units of 2^-32.
std::uint32_t to_phase(double steps) {
    return static_cast<std::uint32_t>(std::llround(std::ldexp(glm::fract(steps), 32)));
}

void set_stepped_birth_fields(EmissionRecord& record, const Play& play, const Emission& emission,
                              bool is_local, Duration time) {
    record.obstacle_scale = play.obstacle_scale / play.scale;
    record.attractor_scale = play.anchor ? record.obstacle_scale : 1;

    const double interval_steps = emission.interval * steps_per_second;
    const double first_phase = to_seconds((*play.start + emission.birth_time) % Steps(1)) * steps_per_second;
    // A seek may start the emission at another particle, and rounding hides the error of extrapolating from
    // that.
    constexpr double phase_levels = 4096;
    const double base_phase = first_phase - static_cast<double>(emission.first) * interval_steps;
    record.birth_phase = to_phase(std::round(base_phase * phase_levels) / phase_levels);
    record.birth_phase_step = to_phase(interval_steps);

    // In local space the obstacles move with the play, so the particles are stepped as if it had not moved.
    glm::vec2 position = play.position;
    const auto& motion = emission.segment;
    if (!is_local && emission.is_burst()) {
        position = record.origin;
    } else if (!is_local) {
        const Steps path_step = std::chrono::floor<Steps>(*play.start + motion.start_time);
        position = motion.get_position(path_step - *play.start);
        record.path_velocity = motion.velocity / (play.scale * steps_per_second);
        record.path_step = static_cast<std::int32_t>(std::clamp<std::int64_t>(
            (path_step - std::chrono::floor<Steps>(time)).count(), -(1 << 30), 1 << 30));
    }
    record.path_origin = (position - play.anchor.value_or(play.position)) / play.scale;
    record.source_velocity = record.velocity / play.scale;
}

}  // namespace

EmissionRecord PlayState::create_record(const Emission& emission, const Emitter& root, Duration time,
                                        std::int64_t first_root) const {
    const Duration now = time - *play.start;
    const bool local = root.space == Space::local;
    const auto& motion = local ? segment : emission.segment;
    const auto interval = static_cast<float>(emission.interval);
    EmissionRecord record{.origin = motion.get_position(
                              std::max(local ? now : emission.get_birth_time(first_root), motion.start_time)),
                          .step = local ? glm::vec2() : motion.velocity * interval,
                          .velocity = local ? glm::vec2() : motion.velocity + motion.launch_velocity,
                          .scale = play.scale,
                          .rotation = motion.rotation,
                          .color = play.color ? Color(glm::clamp(*play.color, 0.0F, 1.0F), 1) : Color(0),
                          .age = static_cast<float>(to_seconds(now - emission.birth_time) -
                                                    emission.interval * static_cast<double>(first_root)),
                          .interval = interval,
                          .seed = emission.seed,
                          .first = static_cast<std::uint32_t>(emission.first + first_root),
                          .skip = 0,
                          .count = 0,
                          .id = static_cast<std::uint64_t>(id) << 32U | emission.serial};
    if (root.is_stepped()) set_stepped_birth_fields(record, play, emission, local, time);
    return record;
}

}  // namespace bulkkot
