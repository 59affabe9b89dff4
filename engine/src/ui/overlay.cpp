#include "ui/overlay.hpp"

#include <imgui.h>

#include <format>
#include <utility>

#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

constexpr int min_window_width = 480;

}  // namespace

int Overlay::get_panel_width(float window_width) const {
    return visible_ && window_width >= min_window_width ? panel_width : 0;
}

void Overlay::toggle(float window_width, Toast& toast) {
    if (window_width < min_window_width) {
        toast.show_message("Widen the window to see the overlay");
        return;
    }
    visible_ = !visible_;
    toast.show_message(visible_ ? "" : "F1 shows the overlay");
}

void Overlay::run(OverlayState& state, const WindowMetrics& metrics, const MouseState& mouse) {
    gui_.begin_frame(metrics, mouse);
    const int units = get_panel_width(metrics.get_width());
    const float left =
        ImGui::GetIO().DisplaySize.x - std::round(static_cast<float>(units) * metrics.coordinates_per_unit);
    UiContext& ui = state.ui;
    ui.scene_width = left;
    ui.unit = metrics.coordinates_per_unit;
    ui.is_overlay_visible = visible_;
    if (ui.dialog.is_open()) ui.shortcuts.clear();
    if (std::exchange(state.should_commit_typing, false) || !ui.shortcuts.empty())
        widgets::commit_text_input();
    if (units > 0) draw_panel(state, left);
    draw_limit_window(state);
    ui.now = state.scenes.get_loop().get_time();
    state.scenes.get_loop().get_scene().update_ui(ui);
    ui.shortcuts.clear();
    if (std::function<void()> action = ui.dialog.draw()) ui.post(std::move(action));
    ui.toast.draw(left);
    Gui::end_frame();
}

void Overlay::draw_panel(OverlayState& state, float left) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({window.x - left, window.y});
    ImGui::Begin("overlay", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    // Reserve two lines for the key legend below the scrolling region.
    ImGui::BeginChild("sections", {0, -2 * ImGui::GetTextLineHeightWithSpacing()});
    ImGui::PushTextWrapPos();
    draw_scene_section(state);
    draw_time_section(state);
    draw_display_section(state);
    draw_recording_section(state);
    draw_performance_section(state);
    draw_settings_section(state);
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
    widgets::draw_text(
        std::format("{} pause    F1 hide this    F11 full screen\nF9 record    F12 screenshot    Ctrl+Q quit",
                    state.scenes.get_game().pause_key == Key::space ? "Space" : "F2"),
        theme::muted);
    ImGui::End();
}

}  // namespace bulkkot
