#include "game/fireworks/show.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "bulkkot/core/strings.hpp"

namespace game {
namespace {

using bulkkot::Duration;

/// The automatic show starts this long before time 0.
constexpr Duration prewarm_duration = std::chrono::milliseconds(3300);
/// A seek replays these on the CPU, in a few seconds.
constexpr double max_replayed_births = 50'000'000;

void check_limit(double amount, double limit, std::string_view quantity, const std::filesystem::path& file,
                 Duration time) {
    if (amount <= limit) return;
    throw bulkkot::Error(
        std::format("{}: at {:.6g} s the overlapping cues have {:.3g} {}, and the limit is {}. Overlap fewer "
                    "cues, or reduce their duration.",
                    file.string(), bulkkot::to_seconds(time), amount, quantity,
                    bulkkot::format_thousands(std::llround(limit))));
}

}  // namespace

Show::Show(const FireworksTuning& tuning, std::string seed, glm::vec2 sky_size,
           const std::optional<ShowScript>& script, Duration start_time, SparkCount spark_count)
    : tuning_(tuning),
      seed_(std::move(seed)),
      random_(seed_, "fireworks"),
      sky_(tuning, script ? script->effects : load_built_in_shells(), spark_count),
      tempo_{-prewarm_duration, 0, tuning.launch_rate} {
    if (script) {
        if (!script->files.empty()) script_file_ = script->files.front();
        cues_.emplace();
        for (Cue cue : script->cues) {
            cue.seed = random_.next_uint32();
            cues_->emplace(cue.time - sky_.get_lead_time(cue), cue);
        }
    }
    check_peak_cost();
    seek(start_time, sky_size);
}

void Show::update(Duration start, glm::vec2 sky_size, std::span<const glm::vec2> clicks) {
    launch_until(start + bulkkot::tick_length, sky_size);
    for (const glm::vec2 click : clicks) launch_at_click(start, click, sky_size);
    sky_.advance(start, start + bulkkot::tick_length);
}

void Show::seek(Duration time, glm::vec2 sky_size) {
    check_seek_cost(time);
    sky_.clear();
    launched_until_ = time - get_max_cue_duration();
    launch_until(time, sky_size);
    sky_.advance(time, time);
}

void Show::apply_tuning_changes() {
    if (tempo_.rate != tuning_.launch_rate)
        tempo_ = {launched_until_, tempo_.get_beat(launched_until_), tuning_.launch_rate};
    sky_.apply_tuning_changes();
    check_peak_cost();
}

Duration Show::get_length() const {
    Duration length{};
    if (!cues_) return length;
    for (const Cue& cue : *cues_ | std::views::values)
        length = std::max({length, sky_.get_end_time(cue), sky_.get_rocket_end_time(cue)});
    return length;
}

void Show::check_peak_cost() const {
    if (!cues_) return;
    std::map<Duration, bulkkot::PlayCost> changes;
    for (const Cue& cue : *cues_ | std::views::values) {
        const bulkkot::PlayCost cost = sky_.estimate_cost(cue);
        changes[sky_.get_start_time(cue)] += cost;
        changes[sky_.get_end_time(cue)] += {-cost.record_count, -cost.pooled_rate};
    }
    bulkkot::PlayCost total;
    for (const auto& [time, change] : changes) {
        total += change;
        check_limit(total.record_count, bulkkot::PlayCost::max_record_count,
                    "live bursts, loops and pooled births", script_file_, time);
        check_limit(total.pooled_rate, bulkkot::PlayCost::max_pooled_rate, "pooled births per second",
                    script_file_, time);
    }
}

void Show::check_seek_cost(Duration time) const {
    if (!cues_) return;
    double birth_count = 0;
    for (const Cue& cue : *cues_ | std::views::values) birth_count += sky_.count_replayed_births(cue, time);
    check_limit(birth_count, max_replayed_births, "pooled births for a seek to replay", script_file_, time);
}

bool Show::is_finished() const {
    return cues_ && cues_->lower_bound(launched_until_) == cues_->end() && sky_.get_systems().empty();
}

void Show::launch_until(Duration time, glm::vec2 sky_size) {
    const Duration from = std::exchange(launched_until_, time);
    if (!cues_) return launch_generated_cues(from, time, sky_size);
    for (auto next = cues_->lower_bound(from); next != cues_->end() && next->first < time; ++next) {
        // With one long cue, a seek iterates over many cues that have already ended.
        const Cue& cue = next->second;
        if (cue.time + sky_.get_tail_time(cue) >= time) sky_.launch(cue, sky_size);
    }
}

void Show::launch_generated_cues(Duration from, Duration to, glm::vec2 sky_size) {
    const double first_beat = std::max(tempo_.get_beat(from), 0.0);
    const double end_beat = tempo_.get_beat(to);
    for (auto act_index = static_cast<std::int64_t>(first_beat / beats_per_act);
         static_cast<double>(act_index * beats_per_act) < end_beat; ++act_index) {
        if (std::exchange(act_index_, act_index) != act_index) act_ = generate_act(seed_, act_index);
        for (const auto& [beat_in_act, generated_cue] : act_) {
            const double beat = static_cast<double>(act_index * beats_per_act) + beat_in_act;
            if (beat < first_beat || beat >= end_beat) continue;
            Cue cue = generated_cue;
            cue.time = tempo_.start_time + bulkkot::from_seconds((beat - tempo_.start_beat) / tempo_.rate) +
                       sky_.get_lead_time(cue);
            sky_.launch(cue, sky_size);
        }
    }
}

void Show::launch_at_click(Duration time, glm::vec2 position, glm::vec2 sky_size) {
    const std::string_view random_shell = shell_names[random_.next_below(shell_names.size())];
    Cue cue{.shell = tuning_.shell == "any" ? std::string(random_shell) : tuning_.shell,
            .position = position / sky_size,
            .color = pick_random_color(random_),
            .seed = random_.next_uint32()};
    cue.time = time + sky_.get_lead_time(cue);
    sky_.launch(cue, sky_size);
}

Duration Show::get_max_cue_duration() const {
    Duration max_duration{};
    const auto include_cue = [&](const Cue& cue) {
        max_duration = std::max(max_duration, sky_.get_lead_time(cue) + sky_.get_tail_time(cue));
    };
    for (const std::string_view name : shell_names) include_cue({.shell = std::string(name)});
    if (cues_) std::ranges::for_each(*cues_ | std::views::values, include_cue);
    return max_duration;
}

}  // namespace game
