#include "bulkkot/ui/widgets.hpp"
#include "ui/imgui_version.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "bulkkot/ui/theme.hpp"
#include "ui/imgui_glyph_bridge.hpp"

namespace bulkkot::widgets {
namespace {

constexpr float label_ems = 7.6F;
constexpr float tooltip_ems = 20;

void draw_unformatted(std::string_view text) {
    ImGui::TextUnformatted(ImGuiGlyphBridge::get_current().encode_text(text).c_str());
}

/// Dear ImGui truncates a label at "##".
std::string escape_label(std::string_view label) {
    std::string text = ImGuiGlyphBridge::get_current().encode_text(label);
    for (std::size_t index = 0; (index = text.find("##", index)) != std::string::npos;)
        text.insert(++index, 1, ' ');
    return text;
}

void start_row(std::string_view name) {
    draw_text(name, theme::muted);
    ImGui::SameLine(label_ems * ImGui::GetFontSize());
}

}  // namespace

void draw_text(std::string_view text, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, theme::to_imgui(color));
    draw_unformatted(text);
    ImGui::PopStyleColor();
}

void draw_tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    // Position it left of the panel, where it covers no control.
    const float em = ImGui::GetFontSize();
    const float right = ImGui::GetWindowPos().x - em / 2;
    const float height_fraction = ImGui::GetItemRectMin().y / ImGui::GetIO().DisplaySize.y;
    ImGui::SetNextWindowPos({right, ImGui::GetItemRectMin().y + height_fraction * em}, ImGuiCond_Always,
                            {1, height_fraction});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(std::min(tooltip_ems * em, right - em));
    draw_unformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool draw_section_header(const char* title, bool starts_open) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void draw_reload_banner(std::string_view error, float scene_width) {
    if (error.empty()) return;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({scene_width, 0});
    ImGui::Begin(
        "banner", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos();
    draw_text(std::string(error) + " The last good version is showing.", theme::error);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void draw_label(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    start_row(text);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

void draw_readout(std::string_view name, std::string_view value) {
    start_row(name);
    draw_unformatted(value);
}

float get_item_width(int count) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(count) - spacing;
}

bool draw_toggle_button(const std::string& text, bool is_selected, float width) {
    if (is_selected) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, theme::to_imgui(theme::accent));
        }
        ImGui::PushStyleColor(ImGuiCol_Text, theme::to_imgui(theme::panel));
    }
    // The width is given, so the padding would only clip the text.
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = ImGui::Button(escape_label(text).c_str(), {width, 0});
    ImGui::PopStyleVar();
    if (is_selected) ImGui::PopStyleColor(4);
    return pressed;
}

bool draw_button(const std::string& text, std::string_view help, float width, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = draw_toggle_button(text, false, width);
    ImGui::EndDisabled();
    draw_tooltip(help);
    return pressed;
}

void close_popup_on_escape() {
    if (is_escape_pressed()) ImGui::CloseCurrentPopup();
}

void commit_text_input() {
    ImGui::ClearActiveID();
}

std::string encode_text(std::string_view text) {
    return ImGuiGlyphBridge::get_current().encode_text(text);
}

void copy_to_clipboard(const std::string& text) {
    ImGuiGlyphBridge::copy_to_clipboard(text);
}

bool is_escape_pressed() {
    return imgui_version::is_escape_pressed();
}

std::optional<std::size_t> draw_combo_box(const std::string& current_item,
                                          std::span<const std::string> items) {
    std::optional<std::size_t> selected_index;
    if (!ImGui::BeginCombo("##menu", escape_label(current_item).c_str(), ImGuiComboFlags_HeightLarge))
        return selected_index;
    for (std::size_t i = 0; i < items.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable(escape_label(items[i]).c_str(), items[i] == current_item)) selected_index = i;
        ImGui::PopID();
    }
    close_popup_on_escape();
    ImGui::EndCombo();
    return selected_index;
}

}  // namespace bulkkot::widgets
