#include "bulkkot/ui/modal_dialog.hpp"

#include <imgui.h>

#include <algorithm>

#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace bulkkot {

void ModalDialog::open(std::string text, std::vector<Button> buttons, Button cancel_button) {
    text_ = std::move(text);
    buttons_ = std::move(buttons);
    buttons_.push_back(std::move(cancel_button));
}

std::function<void()> ModalDialog::draw() {
    if (!is_open()) return {};
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    if (!ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(26 * em, window.x), 0});
    if (!ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
        return {};

    ImGui::Dummy({0, em / 4});
    ImGui::PushTextWrapPos();
    widgets::draw_text(text_, theme::text);
    ImGui::PopTextWrapPos();
    ImGui::Dummy({0, em / 2});
    std::function<void()> selected_action;
    const float width = widgets::get_item_width(static_cast<int>(buttons_.size()));
    for (const Button& button : buttons_) {
        if (&button != buttons_.data()) ImGui::SameLine();
        if (widgets::draw_toggle_button(button.label, &button == buttons_.data(), width))
            selected_action = button.action;
    }
    ImGui::Dummy({0, em / 4});
    if (widgets::is_escape_pressed()) selected_action = buttons_.back().action;
    if (selected_action) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();

    if (selected_action) buttons_.clear();
    return selected_action;
}

}  // namespace bulkkot
