#pragma once

#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// Maps wall-clock time to game time.
struct Playback {
    static constexpr float max_scale = 10;  ///< The upper limit of `scale`.

    bool paused = false;  ///< Whether game time is stopped.
    float scale = 1;      ///< Game seconds per wall-clock second.
};

/// Converts variable frame times to fixed ticks.
///
/// Ticks run up to the first tick boundary after the current time, and drawing interpolates within the last
/// tick. The image at time T therefore shows the state at T for any sequence of frame times.
class Timeline {
public:
    /// Advances the current time by `elapsed`, scaled by `playback`.
    void advance(Duration elapsed, const Playback& playback = {});
    /// Sets the current time to `time`, leaving only the tick that contains it due. Returns that tick's start
    /// time.
    Duration jump_to(Duration time);
    /// Advances the current time to the next tick boundary.
    void step_one_tick();

    /// Returns whether the simulation is behind the current time.
    [[nodiscard]] bool is_tick_due() const { return simulated_ < now_; }
    /// Marks the next tick as simulated, and returns its start time.
    Duration take_tick();

    /// Returns the current time.
    [[nodiscard]] Duration get_time() const { return now_; }
    /// Returns the position of the current time within the last tick, from 0 to 1.
    [[nodiscard]] float get_blend_factor() const;

private:
    Duration now_{};
    Duration simulated_{};
};

}  // namespace bulkkot
