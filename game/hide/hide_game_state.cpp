#include "game/hide/hide_game_state.hpp"

#include <algorithm>
#include <utility>

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Duration;
using bulkkot::from_seconds;
using bulkkot::pi;
using bulkkot::to_seconds;

constexpr float base_runner_height = 84;
constexpr float scoreboard_height = 96;
constexpr std::size_t max_decoys = 24;
constexpr int max_streak = 5;
constexpr Duration decoy_penalty = 3s;
constexpr Duration miss_penalty = 1s;
constexpr Duration heading_time = 900ms;
constexpr Duration step_time = 250ms;

/// Returns 0 in round 1 and approaches 1 by `fraction` of the remainder per round.
float get_difficulty(int round, float fraction) {
    return 1 - std::pow(1 - fraction, static_cast<float>(round - 1));
}

}  // namespace

Playfield::Playfield(glm::vec2 scene_size, float aspect)
    : unit(std::min(std::sqrt(scene_size.x * scene_size.y / (940 * 720)),
                    std::min(scene_size.x, scene_size.y) / 480)),
      runner_size(glm::vec2(aspect, 1) * unit * base_runner_height / std::max(aspect / 1.6F, 1.0F)) {
    const glm::vec2 corner = runner_size / 2.0F + glm::vec2(0, unit * scoreboard_height);
    bounds = {corner, glm::max(corner, scene_size - runner_size / 2.0F)};
}

RoundSettings::RoundSettings(int number, const HideTuning& tuning)
    : light_radius(tuning.light * (1 - 0.5F * get_difficulty(number, 0.11F))),
      speed(tuning.speed * (1 + 2 * get_difficulty(number, 0.05F))),
      decoy_count(
          std::min(static_cast<std::size_t>(tuning.decoys * static_cast<float>(number - 1)), max_decoys)),
      decoy_similarity(std::clamp(static_cast<float>(number - 2) / 7, 0.0F, 1.0F)),
      time_bonus(std::chrono::seconds(std::max(8 - number / 3, 1))) {}

HideGameState::HideGameState(const HideTuning& tuning, std::string_view seed, const Playfield& field)
    : tuning_(tuning),
      random_(seed, "hide"),
      time_left_(get_time_limit()),
      light_position_(field.bounds.get_center()),
      previous_light_position_(light_position_) {
    start_round(1, field);
    // The target starts in the light, to show the player what to find.
    runners_.front().position = runners_.front().previous = light_position_;
}

void HideGameState::set_phase(Phase phase) {
    phase_ = phase;
    phase_start_ = time_;
}

void HideGameState::start_round(int number, const Playfield& field) {
    round_ = number;
    runners_.resize(1 + get_round_settings().decoy_count);
    for (Runner& runner : runners_) {
        runner = {.heading = random_.uniform(-pi, pi),
                  .target_age = from_seconds(random_.uniform() * to_seconds(heading_time)),
                  .animation_offset = from_seconds(random_.uniform(0, 60))};
        // Tries to spawn outside the light.
        for (int attempt = 0; attempt < 8; ++attempt) {
            runner.position =
                glm::mix(field.bounds.min, field.bounds.max, glm::vec2{random_.uniform(), random_.uniform()});
            if (glm::distance(runner.position, light_position_) >
                1.5F * get_round_settings().light_radius * field.unit)
                break;
        }
        runner.previous = runner.position;
        runner.target = runner.heading;
    }
}

void HideGameState::tick(const Playfield& field, std::optional<glm::vec2> pointer,
                         std::span<const glm::vec2> clicks) {
    previous_light_position_ = std::exchange(light_position_, pointer.value_or(light_position_));
    if (phase_ == Phase::waiting) {
        time_left_ = get_time_limit();
        // Until the first pointer input, the light follows the target.
        light_position_ += (runners_.front().position - light_position_) * bulkkot::smoothing_per_tick(3);
        if (pointer || !clicks.empty()) set_phase(Phase::seeking);
    }
    for (const glm::vec2 click : clicks) {
        if (phase_ == Phase::seeking) {
            handle_click(click, field);
        } else if (phase_ == Phase::over && time_ - phase_start_ >= restart_delay) {
            score_ = 0;
            streak_ = 1;
            time_left_ = get_time_limit();
            start_round(1, field);
            set_phase(Phase::seeking);
        }
    }

    time_ += bulkkot::tick_length;
    if (phase_ == Phase::seeking) {
        time_left_ = std::clamp(time_left_ - bulkkot::tick_length, Duration(), get_time_limit());
        if (time_left_ == Duration()) set_phase(Phase::over);
    } else if (phase_ == Phase::caught && time_ - phase_start_ >= catch_duration) {
        start_round(round_ + 1, field);
        set_phase(Phase::seeking);
    }
    move_runners(field);
    while (!clicks_.empty() && time_ - clicks_.front().timestamp > marker_lifetime) clicks_.pop_front();
    while (!footprints_.empty() && time_ - footprints_.front().timestamp > marker_lifetime)
        footprints_.pop_front();
}

void HideGameState::move_runners(const Playfield& field) {
    const RoundSettings settings = get_round_settings();
    const float turn_fraction = bulkkot::smoothing_per_tick(5);
    for (Runner& runner : runners_) {
        const bool is_target = &runner == runners_.data();
        if (is_target && (phase_ == Phase::caught || phase_ == Phase::over)) {
            runner.previous = runner.position;
            continue;
        }
        runner.target_age += bulkkot::tick_length;
        if (runner.target_age >= heading_time) {
            runner.target_age = {};
            const glm::vec2 away = runner.position - light_position_;
            const bool is_fleeing = round_ > 1 && glm::length(away) < settings.light_radius * field.unit;
            runner.target = is_fleeing
                                ? std::remainder(std::atan2(away.y, away.x) + random_.uniform(-1, 1), 2 * pi)
                                : random_.uniform(-pi, pi);
        }
        move_runner(runner, field.bounds, turn_fraction, settings.speed * field.unit * bulkkot::tick_seconds);

        const Duration stride = time_ + runner.animation_offset;
        if (stride % step_time >= bulkkot::tick_length) continue;
        const float side = stride / step_time % 2 == 0 ? 0.06F : -0.06F;
        const glm::vec2 foot =
            glm::vec2(0, 0.42F) + bulkkot::rotate_clockwise(bulkkot::direction(runner.heading)) * side;
        footprints_.push_back({runner.position + foot * field.runner_size.y, runner.heading, time_});
    }
}

void HideGameState::handle_click(glm::vec2 click, const Playfield& field) {
    const glm::vec2 hit_radius = glm::max(field.runner_size * 0.6F, field.unit * 36);
    // The target is tested first, so a click on overlapping runners is a catch.
    const auto hit = std::ranges::find_if(runners_, [&](const Runner& runner) {
        const glm::vec2 badge =
            runner.position - glm::vec2(0, field.runner_size.y / 2 + Playfield::badge_offset * field.unit);
        return glm::length((click - runner.position) / hit_radius) <= 1 ||
               glm::distance(click, badge) <= 26 * field.unit;
    });
    if (hit == runners_.begin()) {
        const double speed_bonus = std::max(1 - to_seconds(time_ - phase_start_) / 10, 0.0);
        const int points = 10 * (9 + round_ + static_cast<int>(10 * speed_bonus)) * streak_;
        score_ += points;
        streak_ = std::min(streak_ + 1, max_streak);
        const Duration gained = std::min(get_round_settings().time_bonus, get_time_limit() - time_left_);
        time_left_ += gained;
        clicks_.push_back({Click::Kind::caught, hit->position, time_, points, gained});
        set_phase(Phase::caught);
        return;
    }
    const bool is_decoy = hit != runners_.end();
    clicks_.push_back({is_decoy ? Click::Kind::decoy : Click::Kind::miss, click, time_, 0,
                       is_decoy ? -decoy_penalty : -miss_penalty});
    time_left_ = std::max(time_left_ + clicks_.back().time_delta, Duration());
    streak_ = 1;
    if (is_decoy) runners_.erase(hit);
}

float HideGameState::get_badge_brightness(std::size_t runner, Duration time) const {
    if (round_ == 1) return 1;
    constexpr double flash_seconds = 0.7;
    const double period = 2.6 + 0.06 * std::min(round_, 25);
    const double offset = runner == 0 ? period - 0.8 : to_seconds(runners_[runner].animation_offset);
    const double elapsed = std::fmod(to_seconds(time - phase_start_) + offset, period);
    return elapsed < flash_seconds ? static_cast<float>(std::sin(pi * elapsed / flash_seconds)) : 0;
}

}  // namespace game
