#include "bulkkot/ui/property_editor.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "ui/imgui_glyph_bridge.hpp"

namespace bulkkot {
namespace {

template <class Number>
PropertyEditor::Edit draw_slider(Number value, const PropertyInfo& info) {
    constexpr bool is_integer = std::is_integral_v<Number>;
    // ImGui shows the format up to "##". The rest sets the slider's precision.
    std::string format = (is_integer ? format_thousands(std::lround(value))
                                     : std::format("{:g}", static_cast<double>(value))) +
                         " ";
    for (const char character : info.unit) format += character == '%' ? "%%" : std::string(1, character);
    format += is_integer ? "##%d" : info.max - info.min >= 200 ? "##%.0f" : "##%.2f";

    // ImGui's own text input would apply each keystroke, and round the value to the format.
    const bool spans_decades = info.min > 0 && info.max >= 100 * info.min;
    const ImGuiSliderFlags flags =
        ImGuiSliderFlags_NoInput | (spans_decades ? ImGuiSliderFlags_Logarithmic : 0);
    const auto min = static_cast<Number>(info.min);
    const auto max = static_cast<Number>(info.max);
    format = ImGuiGlyphBridge::get_current().encode_text(format);
    const bool moved = ImGui::SliderScalar("##slider", is_integer ? ImGuiDataType_S32 : ImGuiDataType_Float,
                                           &value, &min, &max, format.c_str(), flags);
    // Rounding to the format may exceed a limit.
    return moved ? PropertyEditor::Edit(format_value(std::clamp(value, min, max))) : std::nullopt;
}

int filter_character(ImGuiInputTextCallbackData* event) {
    event->EventChar =
        static_cast<ImWchar>(ImGuiGlyphBridge::get_current().decode_keystroke(event->EventChar));
    return 0;
}

bool is_next_item_ctrl_clicked() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 far_corner(corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight());
    return ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
           ImGui::IsMouseHoveringRect(corner, far_corner);
}

}  // namespace

PropertyEditor::Edit PropertyEditor::edit_text(const char* id, const std::string& value, const char* hint) {
    ImGuiGlyphBridge& glyph_bridge = ImGuiGlyphBridge::get_current();
    // While it is active the field keeps its own text, and writes it into `encoded` in every frame.
    std::string encoded = glyph_bridge.encode_text(value);
    ImGui::InputTextWithHint(id, hint, &encoded,
                             ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackCharFilter,
                             filter_character);
    if (ImGui::IsItemActive()) {
        glyph_bridge.request_glyphs(drafts_[ImGui::GetID(id)] = encoded);
        return {};
    }
    const auto draft = drafts_.extract(ImGui::GetID(id));
    const bool entered = draft && ImGui::IsItemDeactivated() && !widgets::is_escape_pressed();
    return entered && draft.mapped() != glyph_bridge.encode_text(value)
               ? Edit(glyph_bridge.decode_text(draft.mapped()))
               : std::nullopt;
}

PropertyEditor::Edit PropertyEditor::edit_multiline(const char* id, const std::string& value, float width,
                                                    int rows) {
    ImGuiGlyphBridge& glyph_bridge = ImGuiGlyphBridge::get_current();
    std::string encoded = glyph_bridge.encode_text(value);
    const float height =
        static_cast<float>(rows) * ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().FramePadding.y;
    const bool changed = ImGui::InputTextMultiline(
        id, &encoded, {width, height},
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackCharFilter, filter_character);
    glyph_bridge.request_glyphs(encoded);
    // Escape would revert the whole text.
    return changed && !widgets::is_escape_pressed() ? Edit(glyph_bridge.decode_text(encoded)) : std::nullopt;
}

PropertyEditor::Edit PropertyEditor::edit_property(const Property& property,
                                                   const PropertyValue& current_value) {
    const auto edit_value = [&]<class T>(const T& value) -> Edit {
        if constexpr (std::is_same_v<T, bool>) {
            bool is_checked = value;
            return ImGui::Checkbox("##on", &is_checked) ? Edit(format_value(is_checked)) : std::nullopt;
        } else if constexpr (std::is_arithmetic_v<T>) {
            const bool is_typing = drafts_.contains(ImGui::GetID("##typed")) || is_next_item_ctrl_clicked();
            return is_typing ? edit_text("##typed", format_value(value)) : draw_slider(value, property.info);
        } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
            return edit_text("##file", value.string(), "a file name");
        } else if constexpr (std::is_same_v<T, std::string>) {
            const std::vector<std::string>& choices = property.info.choices;
            if (choices.empty()) return edit_text("##text", value);
            return widgets::draw_combo_box(value, choices).transform([&](std::size_t i) {
                return choices[i];
            });
        } else {
            return {};
        }
    };
    ImGui::PushID(property.get_key().c_str());
    Edit edit = std::visit(edit_value, current_value);
    ImGui::PopID();
    return edit;
}

}  // namespace bulkkot
