#include "game/effect_editor/view/file_panel.hpp"

#include <imgui.h>

#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/effect_editor/view/effect_scene.hpp"
#include "game/presets.hpp"

namespace game {
namespace {

namespace widgets = bulkkot::widgets;
using bulkkot::UiContext;

void save_document(
    EffectDocument& document, UiContext& ui, const std::function<void()>& on_saved = [] {}) {
    const std::string name = bulkkot::abbreviate_home(document.destination);
    ui.confirm_and_write(name, document.would_overwrite(), [&document, &ui, name, on_saved] {
        document.save();
        ui.toast.show_message("Saved " + name);
        on_saved();
    });
}

void open_conflict_dialog(EffectDocument& document, UiContext& ui) {
    ui.dialog.open(document.get_file().filename().string() +
                       " has changed on disk, and you have unsaved edits. A reload can be undone.",
                   {{"Reload", [&document] { document.resolve_conflict(true); }}},
                   {"Keep my edits", [&document] { document.resolve_conflict(false); }});
}

void draw_preset_menu(UiContext& ui) {
    if (!ImGui::BeginPopup("presets")) return;
    const auto draw_items = [&ui](const auto& names) {
        for (const std::string_view name : names) {
            if (ImGui::Selectable(bulkkot::format_title(name).c_str()))
                ui.document = create_preset_scene(name);
        }
    };
    draw_items(other_preset_names);
    ImGui::Separator();
    draw_items(shell_names);
    widgets::close_popup_on_escape();
    ImGui::EndPopup();
}

/// A relative name is resolved against the directory of the current destination.
void draw_destination_row(EffectDocument& document, UiContext& ui) {
    widgets::draw_label(document.is_modified() ? "File (unsaved)" : "File");
    if (const auto typed = ui.fields.edit_text("##file", document.destination.filename().string());
        typed && !typed->empty()) {
        document.destination = document.destination.parent_path() / bulkkot::expand_home(*typed);
        if (!document.destination.has_extension()) document.destination += ".toml";
    }
    widgets::draw_tooltip(std::format("Save writes to {}\nType another name, or a full path, to save a copy.",
                                      bulkkot::abbreviate_home(document.destination)));
}

}  // namespace

void draw_file_controls(EffectDocument& document, UiContext& ui) {
    draw_destination_row(document, ui);
    const float width = widgets::get_item_width(4);
    if (widgets::draw_button("New", "Starts from a preset.", width)) ImGui::OpenPopup("presets");
    draw_preset_menu(ui);
    ImGui::SameLine();
    if (widgets::draw_button("Save", "Ctrl+S", width)) ui.post([&] { save_document(document, ui); });
    ImGui::SameLine();
    if (widgets::draw_button("Undo", "Ctrl+Z", width, document.can_undo())) ui.post([&] { document.undo(); });
    ImGui::SameLine();
    if (widgets::draw_button("Redo", "Ctrl+Shift+Z or Ctrl+Y", width, document.can_redo()))
        ui.post([&] { document.redo(); });
}

void update_file_state(EffectDocument& document, UiContext& ui) {
    for (const auto [letter, shift] : ui.shortcuts) {
        if (letter == 's') ui.post([&] { save_document(document, ui); });
        if (letter == 'z' && !shift) ui.post([&] { document.undo(); });
        if (letter == 'y' || (letter == 'z' && shift)) ui.post([&] { document.redo(); });
    }

    // The answer to an open dialog may be queued after this command.
    ui.post([&document, &ui, was_dialog_open = ui.dialog.is_open()] {
        document.check_files();
        if (document.has_conflict() && !was_dialog_open && !ui.dialog.is_open())
            open_conflict_dialog(document, ui);
    });
    widgets::draw_reload_banner(document.get_error(), ui.scene_width);
}

void confirm_unsaved_changes(EffectDocument& document, UiContext& ui,
                             const std::function<void()>& on_confirmed) {
    if (!document.is_modified()) return on_confirmed();
    ui.dialog.open(std::format("Save your changes to {}?", bulkkot::abbreviate_home(document.destination)),
                   {{"Save", [&document, &ui, on_confirmed] { save_document(document, ui, on_confirmed); }},
                    {"Discard", on_confirmed}});
}

}  // namespace game
