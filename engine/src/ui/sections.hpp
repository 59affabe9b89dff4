#pragma once

#include "ui/overlay_state.hpp"

// The sections of the overlay, from top to bottom.

namespace bulkkot {

void draw_scene_section(OverlayState& state);
void draw_time_section(OverlayState& state);
void draw_display_section(OverlayState& state);
void draw_recording_section(OverlayState& state);
void draw_performance_section(OverlayState& state);
void draw_settings_section(OverlayState& state);

void draw_parameter_row(Parameter& parameter, OverlayState& state);
/// Draws the progress and results of the limit search over the scene.
void draw_limit_window(OverlayState& state);

}  // namespace bulkkot
