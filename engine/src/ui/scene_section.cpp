#include <imgui.h>

#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

void draw_tabs(SceneManager& scene_manager, UiContext& ui) {
    const std::vector<SceneEntry>& scenes = scene_manager.get_game().scenes;
    if (scene_manager.get_scenes().size() == 1 || scene_manager.get_entry().shares_game_state) return;
    std::vector<std::string> labels;
    float spare_width =
        widgets::get_item_width(static_cast<int>(scenes.size())) * static_cast<float>(scenes.size());
    for (const SceneEntry& scene : scenes)
        spare_width -= ImGui::CalcTextSize(
                           labels.emplace_back(std::format("{} {}", labels.size() + 1, scene.title)).c_str())
                           .x;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding.x, 3 * padding.y});
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const float width =
            ImGui::CalcTextSize(labels[i].c_str()).x + spare_width / static_cast<float>(scenes.size());
        if (widgets::draw_toggle_button(labels[i], i == scene_manager.get_active_index(), width))
            ui.post([&scene_manager, i] { scene_manager.activate(i); });
    }
    if (scene_manager.get_document() != nullptr &&
        widgets::draw_toggle_button(scene_manager.get_scenes().back().entry.title,
                                    scene_manager.get_active_index() == scenes.size(),
                                    widgets::get_item_width(1))) {
        ui.post([&] { scene_manager.activate(scenes.size()); });
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_parameter_row(Parameter& parameter, OverlayState& state) {
    widgets::draw_label(format_title(parameter.name));
    ImGui::BeginDisabled(!state.scenes.get_loop().get_scene().uses_parameter(parameter));
    const PropertyEditor::Edit edit = state.ui.fields.edit_property(parameter, parameter.value);
    ImGui::EndDisabled();
    widgets::draw_tooltip(std::format("{}\n--set {}={}", parameter.info.help, parameter.get_key(),
                                      format_value(parameter.value)));
    if (edit)
        state.ui.post([&state, &parameter, edit] {
            state.scenes.change_parameters([&](Parameters&) { parameter.assign(*edit); });
        });
}

void draw_scene_section(OverlayState& state) {
    SceneManager& scene_manager = state.scenes;
    draw_tabs(scene_manager, state.ui);
    const SceneEntry& scene = scene_manager.get_entry();
    ImGui::Spacing();
    // The status replaces the hint on the same line, so that the controls do not move under the pointer.
    std::string status = scene_manager.get_loop().get_scene().get_status();
    if (status.empty() && state.last_stats.thinned) status = thinning_message;
    widgets::draw_text(status.empty() ? scene.hint : status, theme::accent);
    ImGui::Spacing();
    for (Parameter& parameter : scene_manager.get_game().parameters) {
        if (parameter.group == scene.name) draw_parameter_row(parameter, state);
    }
    // Keeps the scene's widget IDs distinct from those of the sections below.
    ImGui::PushID("scene");
    scene_manager.get_loop().get_scene().draw_controls(state.ui);
    ImGui::PopID();
}

}  // namespace bulkkot
