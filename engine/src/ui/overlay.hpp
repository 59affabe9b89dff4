#pragma once

#include "ui/gui.hpp"
#include "ui/overlay_state.hpp"

namespace bulkkot {

/// The panel of controls and frame times at the right edge of the window. It never covers the scene.
class Overlay {
public:
    static constexpr int panel_width = 340;

    Overlay(const Window& window, bool visible) : gui_(window), visible_(visible) {}

    /// Returns the panel width in units: 0 if it is hidden or the window is too narrow.
    [[nodiscard]] int get_panel_width(float window_width) const;
    void toggle(float window_width, Toast& toast);

    /// Processes this frame's input and draws over the bound framebuffer.
    void run(OverlayState& state, const WindowMetrics& metrics, const MouseState& mouse);

private:
    static void draw_panel(OverlayState& state, float left);

    Gui gui_;
    bool visible_;
};

}  // namespace bulkkot
