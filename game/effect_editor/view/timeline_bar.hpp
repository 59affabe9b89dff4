#pragma once

#include "bulkkot/particles/effect.hpp"
#include "bulkkot/ui/ui_context.hpp"

namespace game {

/// A bar at the bottom of the scene that shows and scrubs the effect time.
class TimelineBar {
public:
    /// Returns the time to seek to, if the user selected one. Scrubbing pauses playback.
    std::optional<bulkkot::Duration> draw(const bulkkot::Effect& effect, bulkkot::Duration time,
                                          bulkkot::UiContext& ui);

private:
    std::optional<double> draw_ruler(double now, double length, bool is_infinite);

    /// Time at the left edge, in seconds. It advances by one page when an infinite effect reaches the right
    /// edge.
    double page_start_ = 0;
};

}  // namespace game
