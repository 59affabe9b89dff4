#include "ui/gui.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "bulkkot/core/error.hpp"
#include "bulkkot/ui/theme.hpp"
#include "ui/imgui_version.hpp"

namespace bulkkot {

Gui::Gui(const Window& window) {
    ImGui::CreateContext();
    // The file would be written to the working directory.
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.get_handle(), false);
    glyph_bridge_.attach();
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        throw Error("the overlay cannot load OpenGL. Install the package libgl1.");
    }
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(const WindowMetrics& metrics, const MouseState& mouse) {
    const glm::vec2 scales(metrics.pixels_per_unit, metrics.coordinates_per_unit);
    if (glyph_bridge_.is_stale() || glm::distance(scales, built_scales_) > 0.01F) {
        rebuild_style(metrics);
        built_scales_ = scales;
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();

    ImGuiIO& io = ImGui::GetIO();
    // The back end polls the current mouse state, which may be newer than the click that this frame handles.
    imgui_version::send_mouse(mouse);
    // NewFrame asserts DeltaTime > 0. The upper bound keeps a new toast from expiring after an idle period.
    io.DeltaTime = std::clamp(io.DeltaTime, 1e-6F, 0.5F);
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    imgui_version::request_missing_glyphs(ImGuiGlyphBridge::get_current(), *ImGui::GetDrawData());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::rebuild_style(const WindowMetrics& metrics) {
    ImGui::GetStyle() = theme::create_style();
    ImGui::GetStyle().ScaleAllSizes(metrics.coordinates_per_unit);
    imgui_version::update_font(glyph_bridge_, metrics);
}

}  // namespace bulkkot
