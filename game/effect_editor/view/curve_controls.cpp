#include "game/effect_editor/view/curve_controls.hpp"

#include <imgui.h>

#include <algorithm>
#include <format>

#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace game {
namespace {

namespace theme = bulkkot::theme;
using bulkkot::Color;
using bulkkot::CurveKey;

float round_to_hundredths(float value) {
    return std::round(value * 100) / 100;
}

/// A plot area with lifetime on the x axis, and the key editing that curves and gradients share.
class KeyEditor {
public:
    explicit KeyEditor(float height_in_ems)
        : em_(ImGui::GetFontSize()), selection_id_(ImGui::GetID("chosen")) {
        ImGui::InvisibleButton("##keys", {bulkkot::widgets::get_item_width(1), height_in_ems * em_});
        const bulkkot::Rect outer{theme::from_imgui(ImGui::GetItemRectMin()),
                                  theme::from_imgui(ImGui::GetItemRectMax())};
        get_draw_list().AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                      ImGui::GetColorU32(ImGuiCol_FrameBg), em_ / 4);
        area_ = outer.get_expanded(-em_ / 2);
    }

    static ImDrawList& get_draw_list() { return *ImGui::GetWindowDrawList(); }
    /// `life` and `height` are from 0 to 1, with `height` increasing upward.
    [[nodiscard]] ImVec2 to_screen(float life, float height) const {
        return theme::to_imgui(glm::mix(area_.min, area_.max, glm::vec2(life, 1 - height)));
    }
    [[nodiscard]] glm::vec2 get_pointer_position() const {
        const glm::vec2 fraction = (theme::from_imgui(ImGui::GetMousePos()) - area_.min) / area_.size();
        return {fraction.x, 1 - fraction.y};
    }

    /// Adds, removes and moves keys along the x axis. Returns the dragged key, or null.
    template <class T>
    CurveKey<T>* handle_input(std::vector<CurveKey<T>>& keys, const auto& get_height) const {
        if (ImGui::IsItemActivated()) handle_press(keys, get_height);
        const std::size_t index = get_selected_index();
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) ||
            index >= keys.size())
            return nullptr;
        const float min_time = index > 0 ? keys[index - 1].time : 0;
        const float max_time = index + 1 < keys.size() ? keys[index + 1].time : 1;
        keys[index].time = std::clamp(round_to_hundredths(get_pointer_position().x), min_time, max_time);
        return &keys[index];
    }

    [[nodiscard]] std::size_t get_selected_index() const {
        return static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(selection_id_));
    }

    void draw_key(ImVec2 time, Color fill, bool is_selected) const {
        if (is_selected) get_draw_list().AddCircleFilled(time, 0.5F * em_, theme::pack_color(theme::text));
        get_draw_list().AddCircleFilled(time, 0.38F * em_, theme::pack_color(theme::panel));
        get_draw_list().AddCircleFilled(time, 0.26F * em_, theme::pack_color(fill));
    }

private:
    template <class T>
    void handle_press(std::vector<CurveKey<T>>& keys, const auto& get_height) const {
        const auto distance = [&](const CurveKey<T>& key) {
            return glm::distance(theme::from_imgui(to_screen(key.time, get_height(key))),
                                 theme::from_imgui(ImGui::GetMousePos()));
        };
        auto key = std::ranges::min_element(keys, {}, distance);
        const bool is_on_key = key != keys.end() && distance(*key) < 0.7F * em_;
        if (is_on_key && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            keys.erase(key);
            key = keys.end();
        } else if (!is_on_key && keys.size() < bulkkot::Property::max_keys) {
            // A single key would set the value for the whole lifetime.
            if (keys.empty()) keys = {{0, T(1)}, {1, T(1)}};
            const float time = std::clamp(round_to_hundredths(get_pointer_position().x), 0.0F, 1.0F);
            key = keys.insert(std::ranges::upper_bound(keys, time, {}, &CurveKey<T>::time),
                              {time, evaluate_curve(keys, time)});
        }
        ImGui::GetStateStorage()->SetInt(selection_id_, static_cast<int>(key - keys.begin()));
    }

    float em_;
    ImGuiID selection_id_;
    bulkkot::Rect area_;
};

}  // namespace

void edit_curve(bulkkot::Curve& curve, float max_value) {
    const KeyEditor box(4.4F);
    // The y scale is fixed during a drag, which may leave the plot area.
    float top = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("top"), 1);
    if (!ImGui::IsItemActive()) {
        top = std::min(2.0F, max_value);
        for (const CurveKey<float>& key : curve) top = std::max(top, key.value);
        ImGui::GetStateStorage()->SetFloat(ImGui::GetID("top"), top);
    }
    const auto get_height = [top](const CurveKey<float>& key) { return std::min(key.value / top, 1.0F); };
    const std::size_t previous_size = curve.size();
    CurveKey<float>* moved = box.handle_input(curve, get_height);
    if (curve.size() > previous_size) moved = &curve[box.get_selected_index()];
    if (moved != nullptr) {
        moved->value = std::clamp(round_to_hundredths(box.get_pointer_position().y * top), 0.0F, max_value);
        ImGui::SetTooltip("%g at %g%% of life", double{moved->value}, double{moved->time} * 100);
    }

    KeyEditor::get_draw_list().AddLine(box.to_screen(0, 1 / top), box.to_screen(1, 1 / top),
                                       ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const ImVec2 top_left = box.to_screen(0, 1);
    KeyEditor::get_draw_list().AddText({top_left.x + ImGui::GetFontSize() / 2, top_left.y},
                                       theme::pack_color(theme::muted), std::format("{:g}", top).c_str());
    KeyEditor::get_draw_list().PathLineTo(box.to_screen(0, get_height({0, evaluate_curve(curve, 0)})));
    for (const CurveKey<float>& key : curve)
        KeyEditor::get_draw_list().PathLineToMergeDuplicate(box.to_screen(key.time, get_height(key)));
    KeyEditor::get_draw_list().PathLineToMergeDuplicate(
        box.to_screen(1, get_height({1, evaluate_curve(curve, 1)})));
    KeyEditor::get_draw_list().PathStroke(theme::pack_color(theme::accent), 0, ImGui::GetFontSize() / 8);
    for (const CurveKey<float>& key : curve)
        box.draw_key(box.to_screen(key.time, get_height(key)), theme::accent, &key == moved);
}

void edit_gradient(bulkkot::Gradient& gradient) {
    const KeyEditor box(2.2F);
    box.handle_input(gradient, [](const CurveKey<glm::vec3>&) { return 0.5F; });

    bulkkot::Gradient stops = gradient;
    stops.insert(stops.begin(), {0, evaluate_curve(gradient, 0)});
    stops.push_back({1, evaluate_curve(gradient, 1)});
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const ImU32 left = theme::pack_color({stops[i - 1].value, 1});
        const ImU32 right = theme::pack_color({stops[i].value, 1});
        KeyEditor::get_draw_list().AddRectFilledMultiColor(
            box.to_screen(stops[i - 1].time, 1), box.to_screen(stops[i].time, 0), left, right, right, left);
    }
    for (std::size_t i = 0; i < gradient.size(); ++i)
        box.draw_key(box.to_screen(gradient[i].time, 0.5F), {gradient[i].value, 1},
                     i == box.get_selected_index());

    if (box.get_selected_index() >= gradient.size()) return;
    auto& [time, value] = gradient[box.get_selected_index()];
    Color color(value, 1);
    const float width = bulkkot::widgets::get_item_width(2);
    if (edit_color("##key", color, false, width)) value = color;
    ImGui::SameLine();
    bulkkot::widgets::draw_text(std::format("at {:.0f}% of life", time * 100), theme::muted);
}

bool edit_color(const char* id, Color& color, bool with_alpha, float width) {
    const ImGuiColorEditFlags alpha =
        with_alpha ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf
                   : ImGuiColorEditFlags_NoAlpha;
    Color shown = glm::clamp(color, 0.0F, 1.0F);
    if (ImGui::ColorButton(id, theme::to_imgui(shown),
                           alpha | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {width, 0}))
        ImGui::OpenPopup(id);
    if (!ImGui::BeginPopup(id)) return false;
    ImGui::SetNextItemWidth(15 * ImGui::GetFontSize());
    const bool changed =
        ImGui::ColorPicker4("##picker", &shown.r,
                            alpha | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayRGB |
                                ImGuiColorEditFlags_DisplayHex);
    bulkkot::widgets::close_popup_on_escape();
    ImGui::EndPopup();
    // Quantize to 8 bits, so that the color is saved as "#rrggbb".
    if (changed) color = bulkkot::parse_color(bulkkot::to_hex(shown)).value_or(shown);
    return changed;
}

}  // namespace game
