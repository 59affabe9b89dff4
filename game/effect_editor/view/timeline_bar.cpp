#include "game/effect_editor/view/timeline_bar.hpp"

#include <imgui.h>

#include <algorithm>
#include <format>

#include "bulkkot/particles/emission_schedule.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace game {
namespace {

namespace theme = bulkkot::theme;
namespace widgets = bulkkot::widgets;

/// Returns the smallest value of the form {1, 2, 5} * 10^n that is at least `min_step`.
double round_up_step(double min_step) {
    const double power = std::pow(10, std::floor(std::log10(min_step)));
    for (const double digit : {1, 2, 5}) {
        if (digit * power >= min_step) return digit * power;
    }
    return 10 * power;
}

}  // namespace

std::optional<bulkkot::Duration> TimelineBar::draw(const bulkkot::Effect& effect, bulkkot::Duration time,
                                                   bulkkot::UiContext& ui) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({0, ImGui::GetIO().DisplaySize.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({ui.scene_width, 0});
    ImGui::Begin(
        "timeline", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);

    bool& paused = ui.playback.paused;
    std::optional<double> seek_seconds;
    if (widgets::draw_toggle_button(paused ? "Play" : "Pause", paused, 4 * em)) paused = !paused;
    ImGui::SameLine();
    if (widgets::draw_toggle_button("Rewind", false, 4.5F * em)) seek_seconds = 0;
    ImGui::SameLine();
    const double now = bulkkot::to_seconds(time);
    widgets::draw_text(std::format("{:.2f} s", now), theme::text);
    ImGui::SameLine(14.5F * em);
    const bool is_infinite = !get_effect_duration(effect);
    const double length = bulkkot::to_seconds(get_preview_duration(effect));
    if (const std::optional<double> scrubbed =
            draw_ruler(now, is_infinite ? std::ceil(length) : length, is_infinite)) {
        paused = true;
        if (std::abs(*scrubbed - now) > 1e-6) seek_seconds = scrubbed;
    }
    ImGui::End();
    return seek_seconds ? std::optional(bulkkot::from_seconds(*seek_seconds)) : std::nullopt;
}

std::optional<double> TimelineBar::draw_ruler(double now, double length, bool is_infinite) {
    const float em = ImGui::GetFontSize();
    ImGui::InvisibleButton("##ruler", {std::max(widgets::get_item_width(1), em), ImGui::GetFrameHeight()});
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 last = ImGui::GetItemRectMax();
    const double seconds_per_pixel = length / (last.x - first.x);
    if (!ImGui::IsItemActive()) page_start_ = is_infinite ? std::floor(now / length) * length : 0;
    const auto to_x = [&](double seconds) {
        return std::clamp(first.x + static_cast<float>((seconds - page_start_) / seconds_per_pixel), first.x,
                          last.x);
    };

    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(first, last, ImGui::GetColorU32(ImGuiCol_FrameBg), em / 4);
    draw_list.AddRectFilled(first, {to_x(now), last.y}, ImGui::GetColorU32(ImGuiCol_ButtonHovered), em / 4);
    const double step = round_up_step(4.5 * em * seconds_per_pixel);
    for (auto mark = std::llround(std::ceil(page_start_ / step));
         to_x(static_cast<double>(mark) * step) < last.x - 2.5F * em; ++mark) {
        const double seconds = static_cast<double>(mark) * step;
        draw_list.AddLine({to_x(seconds), last.y - em / 2}, {to_x(seconds), last.y},
                          theme::pack_color(theme::muted));
        draw_list.AddText({to_x(seconds) + em / 4, first.y + ImGui::GetStyle().FramePadding.y},
                          theme::pack_color(theme::muted), std::format("{:g}", seconds).c_str());
    }
    draw_list.AddRectFilled({to_x(now) - em / 8, first.y - em / 5}, {to_x(now) + em / 8, last.y + em / 5},
                            theme::pack_color(theme::accent), em / 8);

    if (!ImGui::IsItemActive()) return {};
    const double pointer_seconds = page_start_ + (ImGui::GetMousePos().x - first.x) * seconds_per_pixel;
    return std::clamp(pointer_seconds, 0.0, page_start_ + length * 0.9999);
}

}  // namespace game
