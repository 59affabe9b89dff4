#pragma once

#include "ui/imgui_glyph_bridge.hpp"
#include "window/window.hpp"

namespace bulkkot {

/// Owns Dear ImGui for one window: its context, back ends, style and font.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void begin_frame(const WindowMetrics& metrics, const MouseState& mouse);

    /// Draws over the bound framebuffer.
    static void end_frame();

private:
    void rebuild_style(const WindowMetrics& metrics);

    ImGuiGlyphBridge glyph_bridge_;
    glm::vec2 built_scales_{};
};

}  // namespace bulkkot
