#include "bulkkot/ui/theme.hpp"

#include <initializer_list>

namespace bulkkot::theme {

ImGuiStyle create_style() {
    ImGuiStyle style;
    style.WindowPadding = {12, 8};
    style.FramePadding = {7, 2};
    style.ItemSpacing = {5, 2};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.GrabMinSize = 6;
    style.ScrollbarSize = 10;

    const auto set_colors = [&style](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = to_imgui(color);
    };
    set_colors(text, {ImGuiCol_Text});
    set_colors(muted, {ImGuiCol_TextDisabled});
    set_colors(panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    set_colors(rgb(0x1C1F2C), {ImGuiCol_Header});
    set_colors(rgb(0x262A3B), {ImGuiCol_FrameBg, ImGuiCol_PopupBg});
    set_colors(rgb(0x30354B),
               {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border});
    set_colors(rgb(0x424966), {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive,
                               ImGuiCol_HeaderActive});
    // Darker than the accent, so that the value stays legible where it crosses the grab.
    set_colors(rgb(0xA3631F), {ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set_colors(accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotLinesHovered});
    set_colors(rgb(0x000000, 0.55F), {ImGuiCol_ModalWindowDimBg});
    return style;
}

}  // namespace bulkkot::theme
