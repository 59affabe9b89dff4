#pragma once

#include <deque>
#include <optional>

#include "game/hide/tuning.hpp"
#include "game/wander/crowd.hpp"

namespace game {

/// The playing area. Lengths scale with the scene size, so that difficulty is independent of the window.
struct Playfield {
    /// Distance from the top of a runner to the center of its badge, which is also clickable.
    static constexpr float badge_offset = 12;

    /// `aspect` is a runner's width divided by its height.
    Playfield(glm::vec2 scene_size, float aspect);

    /// Length scale; 1 in a scene 720 px tall.
    float unit;
    glm::vec2 runner_size;
    /// Bounds of the runners' centers, which exclude the scoreboard.
    bulkkot::Rect bounds;
};

/// The difficulty of a round. Lengths are in Playfield units.
struct RoundSettings {
    RoundSettings(int number, const HideTuning& tuning);

    float light_radius;
    float speed;
    std::size_t decoy_count;
    /// From 0, when decoys are tinted blue, to 1, when only the star distinguishes the target.
    float decoy_similarity;
    /// Time added by a catch.
    bulkkot::Duration time_bonus;
};

/// The rules of hide: find the runner with the star using the light, and click it before the time runs out.
class HideGameState {
public:
    enum class Phase {
        /// The timer starts at the first pointer input.
        waiting,
        seeking,
        caught,
        over
    };

    struct Click {
        enum class Kind { caught, decoy, miss };

        Kind kind;
        glm::vec2 position;
        bulkkot::Duration timestamp;
        int points;
        /// Change in the remaining time.
        bulkkot::Duration time_delta;
    };

    struct Footprint {
        glm::vec2 position;
        float heading;
        bulkkot::Duration timestamp;
    };

    static constexpr bulkkot::Duration catch_duration = std::chrono::milliseconds(1700);
    /// How long clicks and footprints are kept.
    static constexpr bulkkot::Duration marker_lifetime = std::chrono::milliseconds(1300);
    /// Prevents a late click on the runner from starting the next game.
    static constexpr bulkkot::Duration restart_delay = std::chrono::seconds(1);

    HideGameState(const HideTuning& tuning, std::string_view seed, const Playfield& field);

    void tick(const Playfield& field, std::optional<glm::vec2> pointer, std::span<const glm::vec2> clicks);

    [[nodiscard]] Phase get_phase() const { return phase_; }
    [[nodiscard]] bulkkot::Duration get_time() const { return time_; }
    [[nodiscard]] bulkkot::Duration get_phase_start() const { return phase_start_; }
    [[nodiscard]] int get_round_number() const { return round_; }
    [[nodiscard]] RoundSettings get_round_settings() const { return {round_, tuning_}; }
    [[nodiscard]] bulkkot::Duration get_time_left() const { return time_left_; }
    [[nodiscard]] bulkkot::Duration get_time_limit() const { return bulkkot::from_seconds(tuning_.time); }
    [[nodiscard]] int get_score() const { return score_; }
    /// Returns the score multiplier of the next catch. A catch increments it and a wrong click resets it.
    [[nodiscard]] int get_streak() const { return streak_; }
    /// The first runner is the target.
    [[nodiscard]] std::span<const Runner> get_runners() const { return runners_; }
    [[nodiscard]] glm::vec2 get_light_position(float blend = 1) const {
        return glm::mix(previous_light_position_, light_position_, blend);
    }
    [[nodiscard]] const std::deque<Click>& get_clicks() const { return clicks_; }
    [[nodiscard]] const std::deque<Footprint>& get_footprints() const { return footprints_; }

    /// Returns the brightness of a runner's badge in the dark, from 0 to 1. It is always 1 in the first
    /// round.
    [[nodiscard]] float get_badge_brightness(std::size_t runner, bulkkot::Duration time) const;

private:
    void set_phase(Phase phase);
    void start_round(int number, const Playfield& field);
    void move_runners(const Playfield& field);
    void handle_click(glm::vec2 click, const Playfield& field);

    HideTuning tuning_;
    bulkkot::Random random_;
    Phase phase_ = Phase::waiting;
    bulkkot::Duration time_{};
    bulkkot::Duration phase_start_{};
    bulkkot::Duration time_left_{};
    int round_ = 1;
    int score_ = 0;
    int streak_ = 1;
    glm::vec2 light_position_;
    glm::vec2 previous_light_position_;
    std::vector<Runner> runners_;
    std::deque<Click> clicks_;
    std::deque<Footprint> footprints_;
};

}  // namespace game
