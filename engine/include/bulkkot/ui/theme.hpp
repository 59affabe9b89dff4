#pragma once

#include <imgui.h>
#include <glm/vec2.hpp>

#include "bulkkot/core/color.hpp"

/// The overlay's colors and style, and conversions to and from Dear ImGui's types.
namespace bulkkot::theme {

inline constexpr float font_size = 15;          ///< Line height, in units.
inline constexpr Color text = rgb(0xECEEF6);    ///< Normal text.
inline constexpr Color accent = rgb(0xFFB347);  ///< Hints and selected items.
inline constexpr Color panel = rgb(0x14161F);   ///< Window background.
inline constexpr Color muted = rgb(0x969CB3);   ///< Labels and disabled text.
inline constexpr Color error = rgb(0xFF8F85);   ///< Error messages.

/// Converts a color.
inline ImVec4 to_imgui(Color color) {
    return {color.r, color.g, color.b, color.a};
}
/// Converts a color to the 32-bit form that ImDrawList takes.
inline ImU32 pack_color(Color color) {
    return ImGui::ColorConvertFloat4ToU32(to_imgui(color));
}
/// Converts a point.
inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}
/// Converts a point.
inline glm::vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

/// Returns the style at a scale of one screen coordinate per unit.
ImGuiStyle create_style();

}  // namespace bulkkot::theme
