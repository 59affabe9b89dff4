#include "game/fireworks/shells.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

#include "bulkkot/particles/emitter.hpp"

namespace game {
namespace {

using bulkkot::Emitter;
using bulkkot::Range;
using Tuning = FireworksTuning;

/// The particle count of an average shell with trails, relative to a shell without them.
constexpr float trail_factor = 5;

void scale_range(Range& range, float factor) {
    range = {range.min * factor, range.max * factor};
}

bool is_trail(const Emitter& emitter) {
    return emitter.is_child() && emitter.trigger == bulkkot::Trigger::path;
}

/// Dims the sparks of dense or overlapping bursts, which would otherwise saturate to white.
float get_exposure(const Tuning& tuning, float density) {
    const float overlapping_bursts = std::max(1.0F, tuning.launch_rate * tuning.life / 8);
    const float area = density * std::pow(tuning.size / Tuning::reference_size, 2.0F) * overlapping_bursts;
    return std::min(1.0F, std::pow(1.5F / area, 0.8F));
}

float get_capped_density(const Tuning& tuning, bool includes_rocket) {
    // Every particle of such a shell descends from one root, whose descendant count has its own limit.
    const float max_density =
        includes_rocket ? 60 * Tuning::reference_life / std::max(tuning.life, Tuning::reference_life)
                        : INFINITY;
    return std::min(static_cast<float>(get_capped_spark_count(tuning)) / Tuning::reference_sparks,
                    max_density);
}

void scale_emitter(Emitter& emitter, const Tuning& tuning) {
    const float life_scale = tuning.life / Tuning::reference_life;
    scale_range(emitter.life, life_scale);
    emitter.delay *= life_scale;
    if (emitter.duration && is_trail(emitter)) *emitter.duration *= life_scale;
    scale_range(emitter.speed, tuning.speed / Tuning::reference_speed);
    scale_range(emitter.expand, tuning.speed / Tuning::reference_speed);
    scale_range(emitter.size, tuning.size / Tuning::reference_size);
    if (emitter.end_size) scale_range(*emitter.end_size, tuning.size / Tuning::reference_size);
    emitter.drag *= tuning.drag / Tuning::reference_drag;
    emitter.gravity *= tuning.gravity / Tuning::reference_gravity;
}

}  // namespace

EffectLibrary load_built_in_shells() {
    EffectLibrary library{{"rocket", load_preset("rocket")}};
    for (const std::string_view name : shell_names) library.emplace(name, load_preset(name));
    return library;
}

bool has_own_rocket(const bulkkot::Effect& shell) {
    return shell.emitters.front().name == "rocket" && shell.emitters.front().inherit > 0;
}

bulkkot::Duration get_ascent_duration(const bulkkot::Effect& rocket) {
    return bulkkot::from_seconds(std::max(rocket.emitters.front().life.get_midpoint(), 0.01F));
}

void aim_rocket(bulkkot::Play& play, const bulkkot::Effect& rocket, glm::vec2 origin, glm::vec2 target) {
    const Emitter& emitter = rocket.emitters.front();
    const auto [velocity_factor, acceleration_factor] = bulkkot::compute_drag_factors(
        emitter.drag, static_cast<float>(bulkkot::to_seconds(get_ascent_duration(rocket))));
    const glm::vec2 emitter_velocity =
        bulkkot::direction(glm::radians(emitter.direction.get_midpoint())) * emitter.speed.get_midpoint();
    const glm::vec2 base_displacement =
        (emitter_velocity * velocity_factor + emitter.get_acceleration() * acceleration_factor) * play.scale;
    play.position = origin - emitter.offset * play.scale;
    play.velocity = (target - origin - base_displacement) / (velocity_factor * emitter.inherit);
}

int get_capped_spark_count(const Tuning& tuning) {
    // The cap depends only on the tuning, so it does not vary with the number of live bursts.
    const float life_scale = std::max(tuning.life / Tuning::reference_life, 1.0F);
    // One shell must not exceed the particle limit of an effect.
    const float budget_per_shell =
        std::min(static_cast<float>(tuning.spark_limit) / (1 + tuning.launch_rate * tuning.life), 1e7F);
    const float max_count = budget_per_shell / (trail_factor * life_scale);
    return std::clamp(static_cast<int>(max_count), 1, tuning.sparks);
}

bulkkot::Effect apply_tuning(bulkkot::Effect shell, const Tuning& tuning, SparkCount spark_count) {
    const bool includes_rocket = has_own_rocket(shell);
    const float density = spark_count == SparkCount::exact
                              ? static_cast<float>(tuning.sparks) / Tuning::reference_sparks
                              : get_capped_density(tuning, includes_rocket);
    // With trails, the density is divided between the star count and the trail rate.
    const float count_scale = std::ranges::any_of(shell.emitters, is_trail) ? std::sqrt(density) : density;
    for (Emitter& emitter : shell.emitters) {
        const bool is_rocket_child = includes_rocket && emitter.parent == "rocket";
        if (includes_rocket && (&emitter == shell.emitters.data() || (is_rocket_child && is_trail(emitter))))
            continue;
        scale_emitter(emitter, tuning);
        emitter.brightness *= get_exposure(tuning, density);
        emitter.rate *= count_scale;
        if (emitter.burst > 0 && (!emitter.is_child() || is_rocket_child))
            emitter.burst =
                std::max(1, static_cast<int>(std::min(std::round(emitter.burst * double{count_scale}), 1e9)));
    }
    return shell;
}

}  // namespace game
