#pragma once

#include <array>
#include <optional>
#include <span>

#include "bulkkot/sprite/sheet.hpp"

// Image-based heuristics for sheets whose clip names carry no information.

namespace game {

/// Returns a score that is higher for a seamless loop with moving legs and a steady upper body.
double score_run_cycle(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip);

/// Detects left-facing art from three cues: planted feet slide backward, a runner leans forward, and a face
/// has more detail than the back of a head. Returns false if uncertain, since most art faces right.
bool detect_left_facing(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip);

/// Returns `clips` in the order right, left, up, down, if two are mirror images and two are frontal views.
std::optional<std::array<const bulkkot::Clip*, 4>> detect_directional_clips(
    const bulkkot::Sheet& sheet, std::span<const bulkkot::Clip, 4> clips);

/// Returns the bounding box of the clip's visible pixels, in sheet pixels relative to the pivot.
bulkkot::Rect get_clip_bounds(const bulkkot::Sheet& sheet, const bulkkot::Clip& clip);

}  // namespace game
