#pragma once

#include <span>

#include "game/fireworks/show_file.hpp"
#include "game/fireworks/show_generator.hpp"
#include "game/fireworks/sky.hpp"

namespace game {

/// Launches the cues of a script or of the automatic show, and one shell per click.
class Show {
public:
    /// Starts with a seek to `start_time`. The automatic show is prewarmed. The constructor, `seek` and
    /// `apply_tuning_changes` throw Error, naming the script's file, if overlapping cues exceed a limit.
    Show(const FireworksTuning& tuning, std::string seed, glm::vec2 sky_size,
         const std::optional<ShowScript>& script = {}, bulkkot::Duration start_time = {},
         SparkCount spark_count = SparkCount::capped);

    void update(bulkkot::Duration start, glm::vec2 sky_size, std::span<const glm::vec2> clicks = {});
    /// Restores the state that the ticks before `time` give with no clicks. The cost is independent of
    /// `time`.
    void seek(bulkkot::Duration time, glm::vec2 sky_size);
    void apply_tuning_changes();

    [[nodiscard]] const Sky& get_sky() const { return sky_; }
    /// Returns the time by which the last particle of a script has died.
    [[nodiscard]] bulkkot::Duration get_length() const;
    /// Whether a script has no cue left and no live particle.
    [[nodiscard]] bool is_finished() const;

private:
    /// The beat of the automatic show as a linear function of time.
    struct Tempo {
        bulkkot::Duration start_time;
        double start_beat;
        double rate;

        [[nodiscard]] double get_beat(bulkkot::Duration time) const {
            return start_beat + rate * bulkkot::to_seconds(time - start_time);
        }
    };

    void check_peak_cost() const;
    void check_seek_cost(bulkkot::Duration time) const;
    void launch_until(bulkkot::Duration time, glm::vec2 sky_size);
    void launch_generated_cues(bulkkot::Duration from, bulkkot::Duration to, glm::vec2 sky_size);
    void launch_at_click(bulkkot::Duration time, glm::vec2 position, glm::vec2 sky_size);
    /// The maximum time from the launch of a cue to the end of its particles and light.
    [[nodiscard]] bulkkot::Duration get_max_cue_duration() const;

    FireworksTuning tuning_;
    std::string seed_;
    bulkkot::Random random_;
    Sky sky_;
    std::filesystem::path script_file_;
    /// Keyed by launch time.
    std::optional<std::multimap<bulkkot::Duration, Cue>> cues_;
    Tempo tempo_;
    std::int64_t act_index_ = -1;
    std::vector<Launch> act_;
    bulkkot::Duration launched_until_{};
};

}  // namespace game
