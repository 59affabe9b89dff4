#include "game/ladder/view/fairness_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <format>

#include "bulkkot/core/geometry.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace game {
namespace {

namespace theme = bulkkot::theme;
namespace widgets = bulkkot::widgets;
using bulkkot::rgb;

constexpr int trial_draw_count = 100'000;
/// More players would take minutes, and leave too few samples per cell.
constexpr int max_trial_player_count = 30;
constexpr std::chrono::milliseconds frame_time_budget(8);

double get_percentage(const FairnessTrial& trial, int start_column, int end_column) {
    return 100.0 * trial.get_count(start_column, end_column) / trial.get_draw_count();
}

void draw_heat_map(const FairnessTrial& trial) {
    const int player_count = trial.get_player_count();
    const float em = ImGui::GetFontSize();
    const glm::vec2 cell = glm::vec2(widgets::get_item_width(1), 11 * em) / static_cast<float>(player_count);
    ImGui::InvisibleButton("##map", theme::to_imgui(cell * static_cast<float>(player_count)));
    const glm::vec2 origin = theme::from_imgui(ImGui::GetItemRectMin());
    const glm::ivec2 hovered_cell = glm::clamp((theme::from_imgui(ImGui::GetMousePos()) - origin) / cell,
                                               0.0F, static_cast<float>(player_count - 1));
    widgets::draw_tooltip(std::format("From {} to {}: {:.2f}%", hovered_cell.y + 1, hovered_cell.x + 1,
                                      get_percentage(trial, hovered_cell.y, hovered_cell.x)));

    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    double minimum = 100;
    double maximum = 0;
    for (int start_column = 0; start_column < player_count; ++start_column) {
        for (int end_column = 0; end_column < player_count; ++end_column) {
            const double percentage = get_percentage(trial, start_column, end_column);
            minimum = std::min(minimum, percentage);
            maximum = std::max(maximum, percentage);
            const auto excess =
                static_cast<float>(std::clamp(percentage * player_count / 100 - 1, -1.0, 1.0));
            const glm::vec2 position = origin + cell * glm::vec2(end_column, start_column);
            const bulkkot::Color color =
                glm::mix(rgb(0x565D78), excess < 0 ? rgb(0x1440C8) : rgb(0xE8501C), std::abs(excess));
            draw_list.AddRectFilled(theme::to_imgui(glm::round(position)),
                                    theme::to_imgui(glm::round(position + cell) - 1.0F),
                                    theme::pack_color(color));
            const std::string text = std::format("{:.1f}", percentage);
            const glm::vec2 size = theme::from_imgui(ImGui::CalcTextSize(text.c_str()));
            if (cell.x > 2.2F * em)
                draw_list.AddText(theme::to_imgui(glm::round(position + (cell - size) / 2.0F)),
                                  theme::pack_color(theme::text), text.c_str());
        }
    }
    widgets::draw_text(std::format("{} draws: {:.1f}% to {:.1f}%. Fair is {:.1f}%.",
                                   bulkkot::format_thousands(trial.get_draw_count()), minimum, maximum,
                                   100.0 / player_count),
                       theme::text);
    widgets::draw_text(
        "Each row is a start position, and each column an end position. Blue is below the fair rate, and "
        "orange above it.",
        theme::muted);
}

}  // namespace

bool FairnessPanel::draw(int player_count) {
    if (!widgets::draw_section_header("Is it fair?", false)) return false;
    player_count = std::min(player_count, max_trial_player_count);
    const float width = widgets::get_item_width(2);
    FairnessTrial::Generator selected = generator_ == nullptr                        ? generate_ladder
                                        : trial_->get_player_count() != player_count ? generator_
                                                                                     : nullptr;
    if (widgets::draw_toggle_button("This ladder", generator_ == generate_ladder, width))
        selected = generate_ladder;
    widgets::draw_tooltip(
        std::format("Simulates 100,000 draws of {} players, with separate seeds.", player_count));
    ImGui::SameLine();
    if (widgets::draw_toggle_button("The usual way", generator_ == generate_naive_ladder, width))
        selected = generate_naive_ladder;
    widgets::draw_tooltip("The same simulation with one rung per gap and a few random rungs.");
    if (selected != nullptr) trial_.emplace(generator_ = selected, player_count, bulkkot::generate_seed());

    const auto deadline = std::chrono::steady_clock::now() + frame_time_budget;
    while (trial_->get_draw_count() < trial_draw_count &&
           (trial_->get_draw_count() == 0 || std::chrono::steady_clock::now() < deadline))
        trial_->run_draws(20);
    draw_heat_map(*trial_);
    return trial_->get_draw_count() < trial_draw_count;
}

}  // namespace game
