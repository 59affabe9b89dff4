#include "game/effect_editor/view/property_controls.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <bit>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/effect_editor/view/curve_controls.hpp"

namespace game {
namespace {

namespace widgets = bulkkot::widgets;
using bulkkot::Emitter;
using bulkkot::Range;

/// A number that is dragged sideways, or typed after a double click. Typed text changes `value` only when its
/// field loses the focus, and not on Escape. Returns whether `value` was edited.
template <class Number>
bool drag_number(const char* id, Number& value, const bulkkot::PropertyInfo& info, float width,
                 std::string_view prefix = "") {
    constexpr bool is_integer = std::is_integral_v<Number>;
    const auto min = static_cast<Number>(info.min);
    const auto max = static_cast<Number>(info.max);
    // Large values move in larger steps.
    const float step = std::max(info.step, std::abs(static_cast<float>(value)) / 250);
    const char* digits = std::abs(value) < 1000000 ? "%.6g" : "%.0f";
    const std::string format =
        widgets::encode_text(std::format("{}{} {}", prefix, is_integer ? "%d" : digits, info.unit));
    ImGui::SetNextItemWidth(width);
    // Dear ImGui applies every keystroke, so it edits a draft in the window's storage.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID item_id = ImGui::GetID(id);
    const ImGuiID draft_id = ImHashStr("draft", 0, item_id);
    const bool has_draft = storage.GetBool(item_id);
    Number draft = has_draft ? std::bit_cast<Number>(storage.GetInt(draft_id)) : value;
    const bool was_typing = ImGui::TempInputIsActive(item_id);
    const bool changed =
        ImGui::DragScalar(id, is_integer ? ImGuiDataType_S32 : ImGuiDataType_Float, &draft, step, &min, &max,
                          format.c_str(), ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    if (!changed && !has_draft) return false;
    const bool is_typing = ImGui::TempInputIsActive(item_id);
    storage.SetBool(item_id, is_typing);
    storage.SetInt(draft_id, std::bit_cast<int>(draft));
    if (is_typing || widgets::is_escape_pressed()) return false;
    value = draft;
    if (was_typing || has_draft) return true;
    if constexpr (!is_integer) {
        // Round a dragged value to the precision of the step.
        const double precision = std::pow(10, -std::floor(std::log10(step)));
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
            value = static_cast<float>(std::round(value * precision) / precision);
    }
    return true;
}

struct PropertyWidget {
    const bulkkot::EmitterProperty& property;
    const Emitter& emitter;
    const PropertyContext& context;

    void edit(bool& value) const {
        if (context.ui.fields.edit_property(property, value)) value = !value;
    }
    /// `edit_image` edits the properties of this type.
    static void edit(std::filesystem::path&) {}
    void edit(int& value) const { drag_number("##value", value, property.info, widgets::get_item_width(1)); }
    void edit(float& value) const {
        drag_number("##value", value, property.info, widgets::get_item_width(1));
    }

    template <class T>
    void edit(glm::vec<2, T>& pair) const {
        const float width = widgets::get_item_width(2);
        drag_number("##x", pair.x, property.info, width, std::is_integral_v<T> ? "" : "x  ");
        ImGui::SameLine();
        drag_number("##y", pair.y, property.info, width, std::is_integral_v<T> ? "" : "y  ");
    }

    /// A bound that is dragged past the other one pushes it.
    void edit(Range& range) const {
        const float width = widgets::get_item_width(2);
        if (drag_number("##min", range.min, property.info, width)) range.max = std::max(range.min, range.max);
        ImGui::SameLine();
        if (drag_number("##max", range.max, property.info, width, "to  "))
            range.min = std::min(range.min, range.max);
    }

    static void edit(bulkkot::ColorRange& range) {
        const bool fixed = range.is_fixed();
        const float width = widgets::get_item_width(2);
        if (edit_color("##min", range.min, true, width) && fixed) range.max = range.min;
        ImGui::SameLine();
        edit_color("##max", range.max, true, width);
    }

    void edit(bulkkot::Curve& curve) const { edit_curve(curve, static_cast<float>(property.info.max)); }
    static void edit(bulkkot::Gradient& gradient) { edit_gradient(gradient); }

    void edit(std::string& text) const {
        if (property.name != "parent") {
            text = context.ui.fields.edit_property(property, text).value_or(text);
            return;
        }
        std::vector<std::string> names{"(none)"};
        for (const Emitter& other : context.effect.emitters) {
            if (!other.name.empty() && other.name != emitter.name) names.push_back(other.name);
        }
        if (const auto index = widgets::draw_combo_box(text.empty() ? names.front() : text, names))
            text = *index > 0 ? names[*index] : "";
    }

    void edit_image(bulkkot::EffectImage& effect_image) const {
        const std::string shown =
            effect_image.file.empty()
                ? std::string(effect_image.image ? "(built in)" : "")
                : effect_image.file.lexically_proximate(context.base_directory).string();
        const auto typed = context.ui.fields.edit_text("##file", shown, "a PNG file");
        if (!typed) return;
        context.ui.toast.try_run([&] {
            effect_image =
                typed->empty()
                    ? bulkkot::EffectImage()
                    : bulkkot::load_effect_image(bulkkot::resolve_file_name(context.base_directory, *typed));
        });
    }

    void edit(bulkkot::Attractor& attractor) const {
        edit(attractor.position);
        const float width = widgets::get_item_width(2);
        drag_number("##strength", attractor.strength,
                    {.min = property.info.min, .max = property.info.max, .step = 2}, width, "pull  ");
        ImGui::SameLine();
        drag_number("##radius", attractor.radius, {1, property.info.max, "px"}, width, "at  ");
    }

    void edit(bulkkot::Rect& box) const {
        const bulkkot::Rect previous = box;
        edit(box.min);
        glm::vec2 size = previous.size();
        const float width = widgets::get_item_width(2);
        drag_number("##width", size.x, {1, property.info.max, "wide"}, width);
        ImGui::SameLine();
        drag_number("##height", size.y, {1, property.info.max, "high"}, width);
        if (box.min != previous.min || size != previous.size()) box.max = box.min + size;
    }

    static bulkkot::Attractor create_default(const bulkkot::Attractor*) { return {{150, -100}}; }
    static bulkkot::Rect create_default(const bulkkot::Rect*) { return {{60, 80}, {200, 110}}; }

    template <class T>
    void edit(std::vector<T>& obstacles) const {
        for (T& obstacle : obstacles) {
            ImGui::PushID(static_cast<int>(&obstacle - obstacles.data()));
            edit(obstacle);
            ImGui::Spacing();
            ImGui::PopID();
        }
        const float width = widgets::get_item_width(2);
        if (widgets::draw_button("Add", "", width, obstacles.size() < bulkkot::Property::max_obstacles))
            obstacles.push_back(create_default(obstacles.data()));
        ImGui::SameLine();
        if (widgets::draw_button("Remove", "", width, !obstacles.empty())) obstacles.pop_back();
    }

    /// Returns the value with which an optional property is enabled, chosen to change the effect little.
    [[nodiscard]] float get_initial_value(const std::optional<float>&) const {
        return property.name == "floor" ? 200 : 1;
    }
    [[nodiscard]] bulkkot::ColorRange get_initial_value(const std::optional<bulkkot::ColorRange>&) const {
        return emitter.color;
    }
    [[nodiscard]] Range get_initial_value(const std::optional<Range>&) const {
        if (property.name == "end_size") return emitter.size;
        return property.name == "end_angle" ? emitter.angle : emitter.orbit_radius;
    }

    template <class T>
    void edit(std::optional<T>& value) const {
        bool set = value.has_value();
        if (ImGui::Checkbox("##set", &set))
            value = set ? std::optional(get_initial_value(value)) : std::nullopt;
        if (!value) return;
        ImGui::SameLine();
        edit(*value);
    }
};

}  // namespace

void edit_emitter_property(const bulkkot::EmitterProperty& property, Emitter& emitter,
                           const PropertyContext& context) {
    ImGui::PushID(property.name.data(), property.name.data() + property.name.size());
    widgets::draw_label(bulkkot::format_title(property.name));
    ImGui::BeginGroup();
    ImGui::PushItemWidth(widgets::get_item_width(1));
    const PropertyWidget widget{property, emitter, context};
    bulkkot::PropertyValue value = property.get_value(emitter);
    if (property.image != nullptr) {
        widget.edit_image(emitter.*property.image);
    } else {
        std::visit([&](auto& typed) { widget.edit(typed); }, value);
        property.set_value(emitter, value);
    }
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    const bool has_keys =
        std::holds_alternative<bulkkot::Curve>(value) || std::holds_alternative<bulkkot::Gradient>(value);
    const char* usage = property.info.unit.empty() ? "" : "\nDrag sideways, or double-click to type.";
    if (has_keys) usage = "\nClick to add a key, drag to move it, and double-click to remove it.";
    widgets::draw_tooltip(std::format("{}{}", property.info.help, usage));
    ImGui::PopID();
}

}  // namespace game
