#include <imgui.h>

#include <algorithm>
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

Color get_series_color(std::size_t workload) {
    constexpr std::array colors{0xFFB347U, 0x6FC3FFU, 0xFF7F9EU, 0x7DE8A0U, 0xC9A0FFU, 0xF2EE8AU};
    return rgb(colors.at(workload % colors.size()));
}

/// Plots frame time against count, on logarithmic axes.
void draw_plot(const LimitSearch& search) {
    const float em = ImGui::GetFontSize();
    ImGui::Dummy({widgets::get_item_width(1), std::min(17 * em, ImGui::GetIO().DisplaySize.y / 2.5F)});
    const Rect area{theme::from_imgui(ImGui::GetItemRectMin()) + glm::vec2(3.4F * em, em / 2),
                    theme::from_imgui(ImGui::GetItemRectMax()) - glm::vec2(2 * em, 1.4F * em)};
    Rect powers{{3, 0}, {5, std::log10(40.0F)}};
    for (const LimitSearch::Run& run : search.get_runs()) {
        const float power = std::log10(static_cast<float>(run.count));
        powers.min.x = std::min(powers.min.x, std::floor(power));
        powers.min.y = std::min(
            powers.min.y, std::log10(static_cast<float>(search.get_curve(run.workload_index).at(run.count))));
        powers.max.x = std::max(powers.max.x, std::ceil(power));
    }
    const auto to_screen = [&](double count, double milliseconds) {
        const glm::vec2 fraction =
            glm::clamp((glm::vec2(std::log10(count), std::log10(milliseconds)) - powers.min) / powers.size(),
                       0.0F, 1.0F);
        return glm::vec2(glm::mix(area.min.x, area.max.x, fraction.x),
                         glm::mix(area.max.y, area.min.y, fraction.y));
    };

    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const auto draw_line = [&](glm::vec2 from, glm::vec2 to, Color color, float width) {
        draw_list.AddLine(theme::to_imgui(from), theme::to_imgui(to), theme::pack_color(color), width);
    };
    const auto draw_label = [&](const std::string& text, glm::vec2 position, glm::vec2 anchor) {
        draw_list.AddText(theme::to_imgui(glm::round(
                              position - anchor * theme::from_imgui(ImGui::CalcTextSize(text.c_str())))),
                          theme::pack_color(theme::muted), text.c_str());
    };
    for (auto power = std::lround(powers.min.x); power <= std::lround(powers.max.x); ++power) {
        const double count = std::pow(10, power);
        const float x = to_screen(count, 1).x;
        draw_line({x, area.min.y}, {x, area.max.y}, rgb(0xFFFFFF, 0.1F), 1);
        draw_label(power < 6 ? format_thousands(std::llround(count)) : std::format("{:g}M", count / 1e6),
                   {x, area.max.y + em / 4}, {0.5F, 0});
    }
    for (const double milliseconds : {1.0, 3.0, 1000.0 / 144, 1000.0 / 60, 40.0}) {
        const float y = to_screen(1, milliseconds).y;
        const bool is_budget = milliseconds != std::floor(milliseconds);
        draw_line({area.min.x, y}, {area.max.x, y}, rgb(0xFFFFFF, is_budget ? 0.5F : 0.1F), 1);
        draw_label(
            is_budget ? std::format("{:.0f}/s", 1000 / milliseconds) : std::format("{:g} ms", milliseconds),
            {area.min.x - em / 3, y}, {1, 0.5F});
    }
    for (std::size_t workload = 0; workload < search.get_workloads().size(); ++workload) {
        for (std::optional<glm::vec2> last; const auto& [count, milliseconds] : search.get_curve(workload)) {
            const glm::vec2 position = to_screen(count, milliseconds);
            if (last) draw_line(*last, position, get_series_color(workload), 1.5F);
            draw_list.AddCircleFilled(theme::to_imgui(*(last = position)), em / 7,
                                      theme::pack_color(get_series_color(workload)));
        }
    }
}

void draw_table(const LimitSearch& search) {
    if (!ImGui::BeginTable("limits", 3)) return;
    const auto draw_cell = [](const std::string& text, Color color) {
        ImGui::TableNextColumn();
        widgets::draw_text(text, color);
    };
    draw_cell("At 1920x1080", theme::muted);
    for (const int rate : limit_rates) draw_cell(std::format("{} frames a second", rate), theme::muted);
    for (std::size_t i = 0; i < search.get_workloads().size(); ++i) {
        const ScalableWorkload& workload = search.get_workloads()[i];
        draw_cell(std::format("{}, {}",
                              workload.diameter ? std::format("{:g} px", *workload.diameter) : workload.name,
                              get_path_name(workload.path)),
                  get_series_color(i));
        for (const int rate : limit_rates)
            draw_cell(
                search.get_curve(i).empty() ? "" : format_thousands(get_max_count(search.get_curve(i), rate)),
                theme::text);
    }
    ImGui::EndTable();
}

}  // namespace

void draw_limit_window(OverlayState& state) {
    if (!state.limit_search) return;
    const LimitSearch& search = *state.limit_search;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({state.ui.scene_width / 2, ImGui::GetIO().DisplaySize.y / 2}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(40 * em, state.ui.scene_width), 0});
    ImGui::Begin(
        "limit", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    widgets::draw_text("Frame time against the number of particles", theme::accent);
    draw_plot(search);
    draw_table(search);
    ImGui::Spacing();
    ImGui::ProgressBar(static_cast<float>(search.get_progress()), {widgets::get_item_width(1) - 6 * em, 0},
                       search.is_done() ? "Done" : nullptr);
    ImGui::SameLine();
    const bool should_close =
        widgets::draw_toggle_button(search.is_done() ? "Close" : "Cancel", false, widgets::get_item_width(1));
    ImGui::End();
    if (should_close) state.limit_search.reset();
}

}  // namespace bulkkot
