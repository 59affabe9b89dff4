#pragma once

#include <vector>

#include "bulkkot/particles/emission_schedule.hpp"
#include "game/fireworks/shells.hpp"

namespace game {

/// The point light that a burst casts on the backdrop.
struct Light {
    glm::vec2 position;
    glm::vec3 color;
};

/// The particle systems and lights of the live shells.
class Sky {
public:
    /// A shell's name, and its text if that overrides the tuning's.
    using SystemKey = std::pair<std::string, std::optional<std::string>>;

    /// Throws Error if a shell is not valid with this tuning.
    Sky(const FireworksTuning& tuning, EffectLibrary effects, SparkCount spark_count = SparkCount::capped);

    /// How long before `cue.time` the cue must be launched.
    [[nodiscard]] bulkkot::Duration get_lead_time(const Cue& cue) const;
    /// How long after `cue.time` the cue may still affect the image.
    [[nodiscard]] bulkkot::Duration get_tail_time(const Cue& cue) const;
    /// The start of the shell's play, and the time by which its last particle has died.
    [[nodiscard]] bulkkot::Duration get_start_time(const Cue& cue) const;
    [[nodiscard]] bulkkot::Duration get_end_time(const Cue& cue) const;
    /// The end time of the separate rocket, or 0 if the cue has none.
    [[nodiscard]] bulkkot::Duration get_rocket_end_time(const Cue& cue) const;
    [[nodiscard]] bulkkot::PlayCost estimate_cost(const Cue& cue) const;
    /// Estimates the number of the cue's pooled births that a seek to `time` replays.
    [[nodiscard]] double count_replayed_births(const Cue& cue, bulkkot::Duration time) const;

    void launch(const Cue& cue, glm::vec2 sky_size);
    void advance(bulkkot::Duration from, bulkkot::Duration to);
    /// Also applies to live particles.
    void apply_tuning_changes();
    void clear();

    [[nodiscard]] const std::map<SystemKey, bulkkot::ParticleSystem>& get_systems() const { return systems_; }
    [[nodiscard]] std::vector<Light> get_lights(bulkkot::Duration time) const;

private:
    struct Burst {
        bulkkot::Duration time;
        Light light;
        /// Its light starts at full intensity. Other bursts fade in too slowly to count as a flash.
        bool is_flash;
    };

    struct RootEmitter {
        std::size_t index;
        bulkkot::EmissionSchedule schedule;
    };

    struct TunedShell {
        bulkkot::Effect effect;
        std::vector<RootEmitter> roots{};
        /// For a cue with no duration.
        bulkkot::Duration default_emission_length = bulkkot::EmissionSchedule::never;
    };

    [[nodiscard]] bulkkot::Duration get_emission_length(const Cue& cue) const;
    [[nodiscard]] const bulkkot::Effect& get_rocket_effect(const Cue& cue) const;
    [[nodiscard]] bulkkot::Effect create_effect(const SystemKey& key) const;
    bulkkot::ParticleSystem& get_or_create_system(const SystemKey& key);
    void add_burst_light(const Cue& cue, glm::vec2 position);

    FireworksTuning tuning_;
    EffectLibrary effects_;
    SparkCount spark_count_;
    std::map<std::string, TunedShell> tuned_shells_;
    std::map<SystemKey, bulkkot::ParticleSystem> systems_;
    std::vector<Burst> bursts_;
};

}  // namespace game
