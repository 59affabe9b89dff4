#include "ui/timing_view.hpp"

#include <imgui.h>

#include <format>
#include <thread>

#include "bulkkot/core/geometry.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"

namespace bulkkot {
namespace {

constexpr int pose_count = 6;
constexpr int poses_per_second = 12;
constexpr double seconds_per_lap = 3;
constexpr std::chrono::milliseconds stall_duration(200);

void draw_stick_figure(glm::vec2 hip, float size, int pose, ImU32 color) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const auto draw_limb = [&](glm::vec2 from, float swing, float bend, float length) {
        const glm::vec2 joint = from + direction(pi / 2 - swing) * length * size;
        draw_list.AddLine(theme::to_imgui(from), theme::to_imgui(joint), color, size / 14);
        draw_list.AddLine(theme::to_imgui(joint),
                          theme::to_imgui(joint + direction(pi / 2 - swing - bend) * length * size), color,
                          size / 14);
    };
    const glm::vec2 neck = hip + glm::vec2(0.08F, -0.28F) * size;
    draw_list.AddLine(theme::to_imgui(hip), theme::to_imgui(neck), color, size / 10);
    draw_list.AddCircleFilled(theme::to_imgui(neck + glm::vec2(0.03F, -0.11F) * size), size / 10, color);
    for (const float side : {0.0F, pi}) {
        const float phase = 2 * pi * static_cast<float>(pose) / pose_count + side;
        draw_limb(hip, 0.2F + 0.8F * std::sin(phase), -0.8F - 0.7F * std::cos(phase), 0.21F);
        draw_limb(neck, -std::sin(phase), 1.5F, 0.14F);
    }
}

/// `seconds` is the time according to this lane's clock.
void draw_lane(std::string_view title, double seconds, Color color) {
    const auto pose = static_cast<int>(static_cast<std::int64_t>(seconds * poses_per_second) % pose_count);
    widgets::draw_text(std::format("{}: {:.2f} s, frame index {}", title, seconds, pose), color);
    const float height = 2.6F * ImGui::GetFontSize();
    ImGui::Dummy({widgets::get_item_width(1), height});
    const Rect track{theme::from_imgui(ImGui::GetItemRectMin()), theme::from_imgui(ImGui::GetItemRectMax())};
    ImGui::GetWindowDrawList()->AddRectFilled(theme::to_imgui(track.min), theme::to_imgui(track.max),
                                              ImGui::GetColorU32(ImGuiCol_FrameBg), 4);
    const auto lap = static_cast<float>(glm::fract(seconds / seconds_per_lap));
    draw_stick_figure(
        {glm::mix(track.min.x + height / 2, track.max.x - height / 2, lap), track.min.y + 0.54F * height},
        height, pose, theme::pack_color(color));
}

}  // namespace

void TimingView::advance(Duration delta) {
    ++frames_;
    time_ += delta_ = delta;
}

void TimingView::draw() {
    draw_lane("By counting frames", static_cast<double>(frames_) / 60, theme::error);
    draw_lane("By time", to_seconds(time_), rgb(0x8FE8D8));
    widgets::draw_readout("Delta", std::format("{:.2f} ms", 1000 * to_seconds(delta_)));
    widgets::draw_readout(
        "Duration", std::format("{:.2f} s for {} poses", 1.0 * pose_count / poses_per_second, pose_count));
    const float width = widgets::get_item_width(2);
    if (widgets::draw_button("Line them up", "Starts both runners again. Then try Simulate Hz.", width))
        *this = {};
    ImGui::SameLine();
    if (widgets::draw_button("Stall",
                             "Freezes the program for 200 ms. Only the time-based runner catches up.", width))
        std::this_thread::sleep_for(stall_duration);
}

}  // namespace bulkkot
