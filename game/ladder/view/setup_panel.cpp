#include "game/ladder/view/setup_panel.hpp"

#include <imgui.h>

#include <format>

#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace game {
namespace {

namespace widgets = bulkkot::widgets;
using Preset = LadderSetup::Preset;

/// Returns the new text if it was edited.
std::optional<std::string> draw_text_box(const char* title, std::size_t count,
                                         const std::optional<std::string>& pending_text,
                                         const std::string& text, float width, std::string_view help) {
    constexpr int row_count = 7;
    ImGui::BeginGroup();
    widgets::draw_text(count > 0 ? std::format("{} ({})", title, count) : title, bulkkot::theme::muted);
    // An active box reports any difference from its argument, so that must be the pending text.
    const std::optional<std::string> edited_text = bulkkot::PropertyEditor::edit_multiline(
        std::format("##{}", title).c_str(), pending_text.value_or(text), width, row_count);
    widgets::draw_tooltip(help);
    ImGui::EndGroup();
    return edited_text != pending_text ? edited_text : std::nullopt;
}

void draw_preset_rows(LadderSetup::Edit& edit, bulkkot::UiContext& ui) {
    widgets::draw_label("Preset");
    const float width = widgets::get_item_width(3);
    for (const auto& [preset, title] :
         {std::pair(Preset::one_winner, "Winner"), {Preset::order, "Order"}, {Preset::teams, "Teams"}}) {
        if (preset != Preset::one_winner) ImGui::SameLine();
        if (widgets::draw_toggle_button(title, edit.preset == preset, width))
            edit.preset = edit.preset == preset ? Preset::none : preset;
    }
    if (edit.preset == Preset::teams) {
        widgets::draw_label("Teams");
        edit.team_count = ui.draw_slider<int>({"ladder", "teams", {2, 20}, edit.team_count});
    }
}

}  // namespace

void draw_setup_controls(LadderSession& session, bulkkot::UiContext& ui) {
    const LadderSetup& setup = *session.get_setup();
    const LadderSetup::PendingText& pending_text = setup.pending_text;
    const float width = widgets::get_item_width(2);
    LadderSetup::Edit edit{.preset = setup.preset, .team_count = setup.team_count};
    edit.names = draw_text_box(
        "Names", setup.names.size(), pending_text.names, format_names(setup.names), width,
        "Type or paste them, one per line or separated by commas. Or drop a text or CSV file on the window.");
    ImGui::SameLine();
    const Names& results =
        setup.preset == Preset::none ? setup.results : session.get_draw().get_roster().results;
    edit.results =
        draw_text_box("Results", results.size(), pending_text.results, format_results(results), width,
                      "One per line. coffee*2 gives two. Missing results are a pass. With none, they are 1, "
                      "2, 3 and so on.");
    draw_preset_rows(edit, ui);

    if (edit.names || edit.results || edit.preset != setup.preset || edit.team_count != setup.team_count) {
        ui.post([&session, edit] { session.apply_edit(edit); });
    } else if (pending_text.error.empty() && !ImGui::IsAnyItemActive()) {
        // Editing has ended, so the boxes show the parsed lists. Only this panel displays the pending text.
        session.get_setup()->pending_text = {};
    }
}

void draw_skipped_rows(const LadderSetup& setup) {
    if (setup.skipped_rows.empty() || (setup.pending_text.names && !setup.pending_text.error.empty()) ||
        !widgets::draw_section_header(
            std::format("Skipped rows ({})###skipped", setup.skipped_rows.size()).c_str()))
        return;
    for (const SkippedRow& row : setup.skipped_rows)
        widgets::draw_text(describe_skipped_row(row), bulkkot::theme::muted);
}

}  // namespace game
