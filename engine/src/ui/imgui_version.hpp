#pragma once

#include "ui/imgui_glyph_bridge.hpp"
#include "window/window.hpp"

// The calls that differ between Dear ImGui 1.86 and 1.92.

struct ImDrawData;

namespace bulkkot::imgui_version {

void set_clipboard(const char* (*read)(void*), void (*write)(void*, const char*));
/// Call it between frames.
void update_font(ImGuiGlyphBridge& glyph_bridge, const WindowMetrics& metrics);
/// `printed_key` is `event.key` after the keyboard layout is applied.
void send_key(GLFWwindow* window, const KeyEvent& event, int printed_key);
/// Requests the glyphs that `frame` was missing, so that the next frame has them.
void request_missing_glyphs(ImGuiGlyphBridge& glyph_bridge, const ImDrawData& frame);
void send_mouse(const MouseState& mouse);
bool is_escape_pressed();

}  // namespace bulkkot::imgui_version
