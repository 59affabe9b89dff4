#include <imgui.h>

#include <array>
#include <format>

#include "bulkkot/core/random.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

void request_restart(OverlayState& state, const std::string& seed) {
    const auto start = [&ui = state.ui, seed] { ui.new_seed = seed; };
    const std::optional<UnsavedWork> work = state.scenes.get_loop().get_scene().get_unsaved_work();
    if (work && !work->survives_restart && seed != state.scenes.get_seed())
        return state.ui.dialog.open("The result of this seed has not been saved. Discard it and restart?",
                                    {{"Start again", start}});
    start();
}

void draw_transport_row(OverlayState& state) {
    Playback& playback = state.ui.playback;
    widgets::draw_label(std::format("{:.3f} s", to_seconds(state.scenes.get_loop().get_time())));
    const float width = widgets::get_item_width(3);
    if (widgets::draw_toggle_button("Pause", playback.paused, width)) playback.paused = !playback.paused;
    ImGui::SameLine();
    if (widgets::draw_button(
            "Step", std::format("Pauses, and advances by one tick of 1/{} s.", ticks_per_second), width)) {
        playback.paused = true;
        state.ui.post([&] { state.scenes.get_loop().single_step(); });
    }
    ImGui::SameLine();
    if (widgets::draw_button("Restart", "Starts the scene again with the same seed.", width,
                             state.scenes.get_entry().can_restart))
        request_restart(state, state.scenes.get_seed());
}

void draw_scale_row(OverlayState& state) {
    float& scale = state.ui.playback.scale;
    widgets::draw_label("Time scale");
    scale = state.ui.draw_slider({"time", "scale", {0, Playback::max_scale, "×"}, scale});
    widgets::draw_tooltip("Game seconds per real second. Ctrl+click any slider to type its value.");
}

void draw_refresh_rate_row(FramePacer& pacer) {
    constexpr std::array rates{0, 30, 60, 144, 240};
    widgets::draw_label("Simulate Hz");
    const float width = widgets::get_item_width(rates.size());
    for (const int rate : rates) {
        if (rate != rates.front()) ImGui::SameLine();
        if (widgets::draw_toggle_button(rate == 0 ? "Off" : std::to_string(rate),
                                        pacer.simulated_rate == rate, width)) {
            pacer.simulated_rate = rate;
        }
        widgets::draw_tooltip(
            "Runs the loop as a display of this rate would. The ticks, and so the game, stay the same.");
    }
}

void draw_seed_row(OverlayState& state) {
    const bool is_hidden = state.scenes.get_loop().get_scene().is_seed_hidden();
    widgets::draw_label("Seed");
    const float button_width = widgets::get_item_width(5);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    const PropertyEditor::Edit typed = is_hidden
                                           ? state.ui.fields.edit_text("##seed", "", "hidden until the start")
                                           : state.ui.fields.edit_text("##seed", state.scenes.get_seed());
    if (typed && !typed->empty()) request_restart(state, *typed);
    widgets::draw_tooltip(std::format("Type a number or any text to start again from it.{}",
                                      is_hidden ? "" : "\n--seed " + state.scenes.get_seed()));
    ImGui::SameLine();
    if (widgets::draw_button("New", "Starts the scene again with a random seed.", button_width))
        request_restart(state, generate_seed());
}

}  // namespace

void draw_time_section(OverlayState& state) {
    if (!widgets::draw_section_header("Time")) return;
    draw_transport_row(state);
    draw_scale_row(state);
    draw_refresh_rate_row(state.pacer);
    if (state.scenes.get_entry().can_restart) return draw_seed_row(state);
    widgets::draw_readout("Seed", state.scenes.get_seed());
}

}  // namespace bulkkot
