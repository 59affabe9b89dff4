#include "game/effect_editor/view/emitter_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/effect_editor/emitter_list.hpp"
#include "game/effect_editor/view/property_controls.hpp"

namespace game {
namespace {

namespace widgets = bulkkot::widgets;
using bulkkot::Effect;
using bulkkot::Emitter;

std::string format_label(const Emitter& emitter, std::size_t index) {
    std::string name =
        emitter.name.empty() ? std::format("Emitter {}", index + 1) : bulkkot::to_printable(emitter.name);
    if (!emitter.is_child()) return name;
    constexpr std::array trigger_labels{"at the birth of", "behind", "at the death of"};
    return std::format("{}, {} {}", name, trigger_labels[static_cast<std::size_t>(emitter.trigger)],
                       emitter.parent);
}

void draw_bloom_row(Effect& effect, bulkkot::UiContext& ui) {
    widgets::draw_label("Bloom");
    effect.bloom = ui.draw_slider({"effect", "bloom", {0, Effect::max_bloom}, effect.bloom});
    widgets::draw_tooltip("Bloom strength. Above 0, colors may exceed white.");
}

void draw_property_rows(Emitter& emitter, const PropertyContext& context) {
    std::string_view group;
    bool is_open = false;
    for (const bulkkot::EmitterProperty& property : bulkkot::get_emitter_properties()) {
        if ((property.is_root_only && emitter.is_child()) ||
            (property.is_relevant != nullptr && !property.is_relevant(emitter)))
            continue;
        if (std::exchange(group, property.group) != property.group)
            is_open = widgets::draw_section_header(std::string(group).c_str(), group == "Emission");
        if (is_open) edit_emitter_property(property, emitter, context);
    }
}

}  // namespace

const Emitter& EmitterPanel::get_selected_emitter(const Effect& effect) const {
    return effect.emitters[std::min(selected_index_, effect.emitters.size() - 1)];
}

void EmitterPanel::draw(EffectDocument& document, bulkkot::UiContext& ui) {
    Effect effect = document.get_effect();
    selected_index_ = std::min(selected_index_, effect.emitters.size() - 1);
    // Pending text input belongs to the emitter that was selected at the start of the frame.
    const std::size_t edited_index = selected_index_;
    draw_bloom_row(effect, ui);
    draw_list(effect);
    draw_buttons(effect, ui);

    Emitter emitter = document.get_effect().emitters[edited_index];
    draw_property_rows(emitter, {document.get_effect(), document.destination.parent_path(), ui});
    if (emitter != document.get_effect().emitters[edited_index] &&
        effect.emitters == document.get_effect().emitters)
        replace_emitter(effect, edited_index, std::move(emitter));
    if (effect != document.get_effect()) ui.post([&document, effect] { document.apply_edit(effect); });
}

void EmitterPanel::draw_list(const Effect& effect) {
    ImGui::Spacing();
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const Emitter& emitter = effect.emitters[i];
        ImGui::PushID(static_cast<int>(i));
        if (widgets::draw_toggle_button(format_label(emitter, i), i == selected_index_,
                                        widgets::get_item_width(1)))
            selected_index_ = i;
        ImGui::PopID();
    }
}

void EmitterPanel::draw_buttons(Effect& effect, bulkkot::UiContext& ui) {
    const float width = widgets::get_item_width(5);
    if (widgets::draw_button("Add", "Adds an emitter.", width)) selected_index_ = add_emitter(effect);
    ImGui::SameLine();
    const bool can_have_child = !effect.emitters[selected_index_].is_stepped() &&
                                list_ancestors(effect, selected_index_).size() < Effect::max_depth;
    const char* child_help =
        "Adds an emitter whose parent is this one. Children nest up to three levels, and need a parent with "
        "no stepped forces.";
    if (widgets::draw_button("Child", child_help, width, can_have_child))
        selected_index_ = add_child(effect, selected_index_);
    ImGui::SameLine();
    if (widgets::draw_button("Copy", "Adds a copy of this emitter.", width))
        selected_index_ = copy_emitter(effect, selected_index_);
    ImGui::SameLine();
    if (widgets::draw_button("Up", "Draws this emitter earlier, behind the one above it.", width,
                             selected_index_ > 0)) {
        std::swap(effect.emitters[selected_index_], effect.emitters[selected_index_ - 1]);
        --selected_index_;
    }
    ImGui::SameLine();
    if (widgets::draw_button("Delete", "Removes this emitter and its children.", width,
                             effect.emitters.size() > 1))
        ui.toast.try_run([&] { selected_index_ = remove_emitter(effect, selected_index_); });
}

}  // namespace game
