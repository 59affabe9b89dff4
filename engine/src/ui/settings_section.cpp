#include <imgui.h>

#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "io/settings.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

void save_changed_settings(OverlayState& state) {
    const std::filesystem::path file = state.settings_file;
    std::error_code ignored;
    // Without a baseline the changes cannot be merged, so every value in the file is replaced.
    const bool replaces_values = exists(file, ignored) && state.settings_baselines[file].empty();
    state.ui.confirm_and_write(abbreviate_home(file), replaces_values, [&state, file] {
        const Parameters& parameters = state.scenes.get_game().parameters;
        save_settings(parameters, file, state.settings_baselines[file]);
        state.settings_baselines[file] = parameters.create_snapshot();
        state.ui.toast.show_message("Saved " + abbreviate_home(file));
    });
}

}  // namespace

void draw_settings_section(OverlayState& state) {
    if (!widgets::draw_section_header("Settings")) return;
    std::filesystem::path& file = state.settings_file;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const PropertyEditor::Edit typed = state.ui.fields.edit_text("##file", abbreviate_home(file));
    if (typed && !typed->empty()) file = expand_home(*typed);
    widgets::draw_tooltip(file.string());

    const float width = widgets::get_item_width(3);
    Toast& toast = state.ui.toast;
    if (widgets::draw_button("Save", "Writes the sliders of every scene to this file.", width))
        state.ui.post([&] { save_changed_settings(state); });
    ImGui::SameLine();
    if (widgets::draw_button("Load", "Reads the sliders of every scene from this file.", width)) {
        state.ui.post([&] {
            state.scenes.change_parameters([&](Parameters& parameters) { load_settings(parameters, file); });
            state.settings_baselines[file] = state.scenes.get_game().parameters.create_snapshot();
            toast.show_message("Loaded " + abbreviate_home(file));
        });
    }
    ImGui::SameLine();
    if (widgets::draw_button("Reset",
                             "Returns the sliders of every scene to their defaults. The file is not changed.",
                             width)) {
        state.ui.post([&] {
            state.scenes.change_parameters(&Parameters::reset);
            toast.show_message("Every slider is back at its default");
        });
    }
}

}  // namespace bulkkot
