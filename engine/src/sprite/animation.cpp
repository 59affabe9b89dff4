#include "bulkkot/sprite/animation.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"

namespace bulkkot {
namespace {

/// Returns the floored quotient and the non-negative remainder.
std::pair<std::int64_t, std::int64_t> divide_floor(std::int64_t value, std::int64_t period) {
    const std::int64_t remainder = value % period;
    return remainder < 0 ? std::pair(value / period - 1, remainder + period)
                         : std::pair(value / period, remainder);
}

}  // namespace

Animation::Animation(const Sheet& sheet, const Clip& clip)
    : cycle_(clip.get_cycle_frames()), step_starts_{Duration()} {
    if (cycle_.empty()) throw Error(std::format("the clip '{}' has no frames. Add at least one.", clip.name));
    for (const std::size_t frame : cycle_) {
        if (frame >= sheet.frames.size() || sheet.frames[frame].duration <= Duration())
            throw Error(std::format("the clip '{}' has frame {}, which is missing or has no duration.",
                                    clip.name, frame));
        if (to_seconds(step_starts_.back()) + to_seconds(sheet.frames[frame].duration) > max_time_seconds)
            throw Error(
                std::format("the clip '{}' lasts over 30 years. Reduce its frame durations.", clip.name));
        step_starts_.push_back(step_starts_.back() + sheet.frames[frame].duration);
    }
    const auto frames_per_pass = static_cast<std::int64_t>(clip.frames.size());
    // A clip longer than the time range is treated as looping. Ping-pong passes share their end frames.
    if (clip.passes > 0 && clip.passes * to_seconds(get_cycle_duration()) <= max_time_seconds)
        step_count_ =
            clip.is_ping_pong() ? clip.passes * (frames_per_pass - 1) + 1 : clip.passes * frames_per_pass;
}

std::int64_t Animation::get_step_at(Duration time) const {
    const auto [cycles, offset] = divide_floor(time.count(), get_cycle_duration().count());
    const std::int64_t step =
        cycles * get_cycle_step_count() +
        (std::ranges::upper_bound(step_starts_, Duration(offset)) - step_starts_.begin() - 1);
    return step_count_ ? std::clamp<std::int64_t>(step, 0, *step_count_ - 1) : step;
}

std::size_t Animation::get_step_frame(std::int64_t step) const {
    return cycle_[static_cast<std::size_t>(divide_floor(step, get_cycle_step_count()).second)];
}

Duration Animation::get_step_start(std::int64_t step) const {
    const auto [cycles, offset] = divide_floor(step, get_cycle_step_count());
    return cycles * get_cycle_duration() + step_starts_[static_cast<std::size_t>(offset)];
}

std::optional<Duration> Animation::get_duration() const {
    return step_count_ ? std::optional(get_step_start(*step_count_)) : std::nullopt;
}

std::vector<AnimationEvent> Animator::advance(Duration elapsed, double speed) {
    using Kind = AnimationEvent::Kind;
    constexpr double max_steps = 1e6;
    if (elapsed < Duration() || !(speed >= 0))
        throw Error(
            "Animator::advance: elapsed and speed must be non-negative. Use Direction::reverse to play "
            "backward.");
    const double seconds = to_seconds(elapsed) * speed;
    if (!(seconds * animation_.get_frame_rate() <= max_steps &&
          to_seconds(time_) + seconds <= max_time_seconds))
        throw Error("Animator::advance: elapsed * speed exceeds 1,000,000 frames or 30 years. Use seek().");
    time_ += Duration(std::llround(static_cast<double>(elapsed.count()) * speed));
    const std::optional<Duration> length = animation_.get_duration();

    std::vector<AnimationEvent> events;
    for (const std::int64_t current_step = animation_.get_step_at(time_); next_step_ <= current_step;
         ++next_step_) {
        if (started_ && !length && next_step_ % animation_.get_cycle_step_count() == 0)
            events.push_back({Kind::ended, animation_.get_step_frame(next_step_ - 1)});
        events.push_back({Kind::entered, animation_.get_step_frame(next_step_)});
        started_ = true;
    }
    if (length && time_ >= *length && !std::exchange(ended_, true)) events.push_back({Kind::ended, frame()});
    return events;
}

void Animator::seek(Duration time) {
    time_ = time;
    next_step_ = animation_.get_step_at(time);
    started_ = ended_ = false;
}

}  // namespace bulkkot
