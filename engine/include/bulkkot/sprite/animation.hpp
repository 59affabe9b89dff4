#pragma once

#include <optional>
#include <vector>

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

/// The timeline of a clip. The current frame is a pure function of time, so sprites can share one instance.
class Animation {
public:
    /// Throws Error if `clip` is empty, or refers to a frame that is not in `sheet` or has no duration.
    Animation(const Sheet& sheet, const Clip& clip);

    /// Returns the number of frames shown before the one at `time`, clamped to the end of the clip.
    [[nodiscard]] std::int64_t get_step_at(Duration time) const;
    /// Returns the sheet frame index of `step`. A looping clip also has negative steps.
    [[nodiscard]] std::size_t get_step_frame(std::int64_t step) const;
    /// Returns the sheet frame index at `time` after the start of the clip.
    [[nodiscard]] std::size_t frame_at(Duration time) const { return get_step_frame(get_step_at(time)); }
    /// Returns the time at which `step` begins.
    [[nodiscard]] Duration get_step_start(std::int64_t step) const;

    /// Returns the number of steps in one cycle.
    [[nodiscard]] std::int64_t get_cycle_step_count() const {
        return static_cast<std::int64_t>(cycle_.size());
    }
    /// Returns the duration of one cycle.
    [[nodiscard]] Duration get_cycle_duration() const { return step_starts_.back(); }
    /// Returns the mean number of frames per second.
    [[nodiscard]] double get_frame_rate() const {
        return static_cast<double>(get_cycle_step_count()) / to_seconds(get_cycle_duration());
    }
    /// Returns the total duration, or `std::nullopt` if the clip loops forever.
    [[nodiscard]] std::optional<Duration> get_duration() const;

    /// Compares the frames and their timing.
    bool operator==(const Animation&) const = default;

private:
    std::vector<std::size_t> cycle_;
    /// Start time of each step of the cycle, followed by the end time of the cycle.
    std::vector<Duration> step_starts_;
    std::optional<std::int64_t> step_count_;
};

/// An event reported by Animator::advance().
struct AnimationEvent {
    /// The type of an event.
    enum class Kind {
        /// A frame has become the current one.
        entered,
        /// The last frame has elapsed: at the end of the clip, or of each cycle of a looping clip.
        ended
    };

    /// The type of this event.
    Kind kind;
    /// Index into Sheet::frames.
    std::size_t frame;

    /// Compares all members.
    bool operator==(const AnimationEvent&) const = default;
};

/// Plays an Animation at a variable speed and reports its events.
class Animator {
public:
    /// Starts at time 0.
    explicit Animator(Animation animation) : animation_(std::move(animation)) {}

    /// Advances by `elapsed` times `speed` and returns every event in order. Throws Error if either argument
    /// is negative, or if more than a million frames would elapse.
    std::vector<AnimationEvent> advance(Duration elapsed, double speed = 1);
    /// Jumps to `time` without events. The next `advance()` reports the current frame as entered.
    void seek(Duration time);

    /// Returns the animation that is being played.
    [[nodiscard]] const Animation& get_animation() const { return animation_; }
    /// Returns the playback position.
    [[nodiscard]] Duration get_time() const { return time_; }
    /// Returns the current frame as an index into Sheet::frames.
    [[nodiscard]] std::size_t frame() const { return animation_.frame_at(time_); }
    /// Returns whether a non-looping clip has finished.
    [[nodiscard]] bool has_ended() const { return ended_; }

private:
    Animation animation_;
    Duration time_{};
    std::int64_t next_step_ = 0;
    bool started_ = false;
    bool ended_ = false;
};

}  // namespace bulkkot
