#include "game/fireworks/sky.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "bulkkot/core/random.hpp"

namespace game {
namespace {

using bulkkot::Duration;
using bulkkot::Effect;

/// Shells are written for this sky size, and scale with it.
constexpr glm::vec2 reference_sky_size{900, 720};
/// At most one burst flashes per slot. Any second overlaps at most three slots.
using FlashSlots = std::chrono::duration<std::int64_t, std::ratio<1, 2>>;
constexpr Duration light_duration = std::chrono::seconds(3);
constexpr Duration endless_emission_length = std::chrono::seconds(5);

/// Returns the color of the emitter with the largest burst.
glm::vec3 get_light_color(const Effect& shell, const Cue& cue) {
    const bulkkot::Emitter& main_emitter = *std::ranges::max_element(
        shell.emitters, {}, [](const bulkkot::Emitter& emitter) { return emitter.burst; });
    return main_emitter.recolor && cue.color ? *cue.color
                                             : glm::vec3(glm::clamp(main_emitter.color.max, 0.0F, 1.0F));
}

/// Returns the emission length that an endless effect needs so that this emitter is not truncated or skipped.
Duration get_min_emission_length(const bulkkot::EmissionSchedule& schedule) {
    if (schedule.end_time < bulkkot::EmissionSchedule::never / 2) return schedule.end_time;
    return endless_emission_length +
           (schedule.start_time < endless_emission_length ? Duration() : schedule.start_time);
}

}  // namespace

Sky::Sky(const FireworksTuning& tuning, EffectLibrary effects, SparkCount spark_count)
    : tuning_(tuning), effects_(std::move(effects)), spark_count_(spark_count) {
    apply_tuning_changes();
}

const Effect& Sky::get_rocket_effect(const Cue& cue) const {
    const Effect& shell = effects_.at(cue.shell);
    return has_own_rocket(shell) ? shell : effects_.at("rocket");
}

Duration Sky::get_lead_time(const Cue& cue) const {
    return cue.has_rocket ? get_ascent_duration(get_rocket_effect(cue)) : Duration();
}

Duration Sky::get_tail_time(const Cue& cue) const {
    // Whether a burst flashes depends on the earlier ones in its slot.
    return std::max<Duration>(get_end_time(cue) - cue.time, light_duration + FlashSlots(1));
}

Duration Sky::get_emission_length(const Cue& cue) const {
    return cue.duration.value_or(tuned_shells_.at(cue.shell).default_emission_length);
}

Duration Sky::get_start_time(const Cue& cue) const {
    return has_own_rocket(effects_.at(cue.shell)) ? cue.time - get_lead_time(cue) : cue.time;
}

Duration Sky::get_end_time(const Cue& cue) const {
    Duration length{};
    for (const RootEmitter& root : tuned_shells_.at(cue.shell).roots)
        length = std::max(length, root.schedule.get_last_death_time(get_emission_length(cue)));
    return get_start_time(cue) + length;
}

Duration Sky::get_rocket_end_time(const Cue& cue) const {
    if (!cue.has_rocket || has_own_rocket(effects_.at(cue.shell))) return {};
    return get_end_time({.time = cue.time, .shell = "rocket"});
}

bulkkot::PlayCost Sky::estimate_cost(const Cue& cue) const {
    const TunedShell& shell = tuned_shells_.at(cue.shell);
    bulkkot::PlayCost cost;
    for (const auto& [index, schedule] : shell.roots)
        cost += bulkkot::estimate_cost(shell.effect.emitters[index], schedule, get_emission_length(cue));
    return cost;
}

double Sky::count_replayed_births(const Cue& cue, Duration time) const {
    if (time < get_start_time(cue) || time > get_end_time(cue)) return 0;
    const TunedShell& shell = tuned_shells_.at(cue.shell);
    const Duration length = std::min(get_emission_length(cue), time - get_start_time(cue));
    double count = 0;
    for (const auto& [index, schedule] : shell.roots)
        count += bulkkot::count_replayed_births(shell.effect.emitters[index], schedule, length);
    return count;
}

void Sky::launch(const Cue& cue, glm::vec2 sky_size) {
    const float sky_scale =
        std::max(std::min(sky_size.x / reference_sky_size.x, sky_size.y / reference_sky_size.y), 0.01F);
    const glm::vec2 position = cue.position * sky_size;
    bulkkot::Play play{.start = cue.time,
                       .position = position,
                       .scale = cue.scale * sky_scale,
                       .color = cue.color,
                       .lasts = get_emission_length(cue),
                       .seed = cue.seed,
                       // Obstacles scale too, so that a show looks the same at every size.
                       .obstacle_scale = cue.scale * sky_scale};
    if (cue.has_rocket) {
        const bool includes_rocket = has_own_rocket(effects_.at(cue.shell));
        // Rockets lean outward from the center, with a random offset.
        const float x_jitter = 120 * sky_scale * (bulkkot::hash_to_fraction(cue.seed, 0) - 0.5F);
        const glm::vec2 origin(glm::mix(sky_size.x / 2, position.x, 0.8F) + x_jitter, sky_size.y);
        bulkkot::Play rocket{.scale = sky_scale, .seed = cue.seed};
        bulkkot::Play& ascending_play = includes_rocket ? play : rocket;
        ascending_play.start = cue.time - get_lead_time(cue);
        aim_rocket(ascending_play, get_rocket_effect(cue), origin, position);
        if (!includes_rocket) get_or_create_system({"rocket", {}}).play(rocket);
        add_burst_light(cue, position);
    }
    get_or_create_system({cue.shell, cue.text}).play(play);
}

void Sky::add_burst_light(const Cue& cue, glm::vec2 position) {
    const Effect& shell = effects_.at(cue.shell);
    const auto is_light_source = [](const bulkkot::Emitter& emitter) {
        return emitter.burst > 1 || (emitter.rate > 0 && !emitter.is_child());
    };
    if (std::ranges::none_of(shell.emitters, is_light_source)) return;
    const bool is_slot_free = std::ranges::none_of(bursts_, [&](const Burst& other) {
        return other.is_flash &&
               std::chrono::floor<FlashSlots>(other.time) == std::chrono::floor<FlashSlots>(cue.time);
    });
    bursts_.push_back(
        {cue.time, {position, get_light_color(shell, cue) * std::min(cue.scale, 1.5F)}, is_slot_free});
}

void Sky::advance(Duration from, Duration to) {
    for (auto& [key, system] : systems_) system.advance(from, to);
    std::erase_if(systems_, [](const auto& entry) { return entry.second.get_play_count() == 0; });
    std::erase_if(bursts_, [from](const Burst& burst) { return from - burst.time > light_duration; });
}

void Sky::apply_tuning_changes() {
    for (const auto& [name, shell] : effects_) {
        TunedShell tuned_shell{apply_tuning(shell, tuning_, spark_count_)};
        const Effect& effect = tuned_shell.effect;
        bulkkot::with_error_context(std::format("with the current fireworks parameters, such as sparks and "
                                                "life, the shell {} exceeds a limit",
                                                name),
                                    [&] { validate(effect); });
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
            if (!effect.emitters[i].is_child())
                tuned_shell.roots.push_back({i, {effect, effect.emitters[i]}});
        }
        if (!get_effect_duration(effect))
            tuned_shell.default_emission_length =
                std::ranges::max(tuned_shell.roots | std::views::transform(&RootEmitter::schedule) |
                                 std::views::transform(get_min_emission_length));
        tuned_shells_.insert_or_assign(name, std::move(tuned_shell));
    }
    for (auto& [key, system] : systems_) system.set_effect(create_effect(key));
}

void Sky::clear() {
    systems_.clear();
    bursts_.clear();
}

Effect Sky::create_effect(const SystemKey& key) const {
    const auto& [name, text] = key;
    Effect effect = tuned_shells_.at(name).effect;
    for (bulkkot::Emitter& emitter : effect.emitters) {
        if (text || name == "text") emitter.text = text.value_or(tuning_.text);
    }
    return effect;
}

bulkkot::ParticleSystem& Sky::get_or_create_system(const SystemKey& key) {
    const auto found = systems_.find(key);
    return (found != systems_.end() ? found : systems_.emplace(key, create_effect(key)).first)->second;
}

std::vector<Light> Sky::get_lights(Duration time) const {
    std::vector<Light> lights;
    for (const auto& [burst_time, light, is_flash] : bursts_) {
        const auto age = static_cast<float>(bulkkot::to_seconds(time - burst_time));
        const float remaining_fraction = 1 - age / static_cast<float>(bulkkot::to_seconds(light_duration));
        if (age < 0 || remaining_fraction <= 0) continue;
        const float glow = 0.8F * std::min(age / 0.7F, 1.0F) * remaining_fraction * remaining_fraction;
        lights.push_back({light.position, light.color * (glow + (is_flash ? std::exp(-5 * age) : 0))});
    }
    return lights;
}

}  // namespace game
