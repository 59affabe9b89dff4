#include "bulkkot/ui/toast.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "bulkkot/ui/theme.hpp"
#include "ui/imgui_glyph_bridge.hpp"

namespace bulkkot {

void Toast::show(std::string text, bool is_error) {
    text_ = std::move(text);
    is_error_ = is_error;
    constexpr double seconds_per_character = 0.05;
    expiry_time_ =
        ImGui::GetTime() + (is_error ? 6 : 1) + seconds_per_character * static_cast<double>(text_.size());
}

bool Toast::is_visible() const {
    return !text_.empty() && ImGui::GetTime() < expiry_time_;
}

void Toast::draw(float scene_width) const {
    if (!is_visible()) return;
    const float em = ImGui::GetFontSize();
    const float wrap = std::max(scene_width - 4 * em, 8 * em);
    const std::string encoded = ImGuiGlyphBridge::get_current().encode_text(text_);
    const ImVec2 size = ImGui::CalcTextSize(encoded.c_str(), nullptr, false, wrap);
    const ImVec2 corner(std::round((scene_width - size.x) / 2),
                        ImGui::GetIO().DisplaySize.y - size.y - 3.5F * em);

    ImDrawList& draw_list = *ImGui::GetForegroundDrawList();
    draw_list.AddRectFilled({corner.x - em, corner.y - em / 2},
                            {corner.x + size.x + em, corner.y + size.y + em / 2},
                            ImGui::GetColorU32(ImGuiCol_PopupBg), em / 2);
    const ImU32 color = theme::pack_color(is_error_ ? theme::error : theme::text);
    draw_list.AddText(nullptr, 0, corner, color, encoded.c_str(), nullptr, wrap);
}

}  // namespace bulkkot
