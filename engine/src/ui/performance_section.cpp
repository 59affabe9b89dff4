#include <imgui.h>

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/theme.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "runtime/user_files.hpp"
#include "tools/profiling/trace.hpp"
#include "ui/sections.hpp"

namespace bulkkot {
namespace {

constexpr std::size_t graphed_frames = 100;

/// Draws a bar for each frame's work time, and a line at `budget` milliseconds.
void draw_frame_graph(const Profiler& profiler, double budget) {
    ImGui::Dummy({widgets::get_item_width(1), 3 * ImGui::GetFontSize()});
    widgets::draw_tooltip(
        "The time from the start of each frame to the end of its swap. The line is the budget.");
    const Rect area{theme::from_imgui(ImGui::GetItemRectMin()), theme::from_imgui(ImGui::GetItemRectMax())};
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(theme::to_imgui(area.min), theme::to_imgui(area.max),
                            ImGui::GetColorU32(ImGuiCol_FrameBg));
    const auto get_y = [&](double milliseconds) {
        return area.max.y - area.size().y * static_cast<float>(std::min(milliseconds / (2 * budget), 1.0));
    };
    const float step = area.size().x / graphed_frames;
    float right = area.max.x;
    const auto& frames = profiler.get_frames();
    for (std::size_t age = 0; age < std::min(frames.size(), graphed_frames); ++age) {
        const double milliseconds = 1000 * to_seconds(frames[frames.size() - 1 - age].work);
        draw_list.AddRectFilled({right - step, get_y(milliseconds)}, {right, area.max.y},
                                milliseconds > 1.1 * budget ? theme::pack_color(theme::error)
                                                            : ImGui::GetColorU32(ImGuiCol_SliderGrab));
        right -= step;
    }
    draw_list.AddLine({area.min.x, get_y(budget)}, {area.max.x, get_y(budget)},
                      theme::pack_color(theme::text));
    draw_list.AddText({area.min.x + 4, area.min.y + 2}, theme::pack_color(theme::text),
                      std::format("{:.1f} ms", budget).c_str());
}

void draw_zone_rows(const std::vector<ZoneTime>& zones, int column) {
    constexpr std::size_t max_row_count = 12;
    ImGui::TableSetColumnIndex(column);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    widgets::draw_text(column == 0 ? "CPU, ms" : "GPU, ms", theme::accent);
    if (zones.empty()) widgets::draw_text("no data", theme::muted);
    for (const ZoneTime& zone : std::span(zones).first(std::min(zones.size(), max_row_count))) {
        const std::string time = std::format("{:.2f}", zone.milliseconds);
        widgets::draw_text(std::format("{:{}}{}", "", 3 * zone.depth, truncate_utf8(zone.name, 12)),
                           theme::muted);
        ImGui::SameLine();
        ImGui::SetCursorPosX(right - ImGui::CalcTextSize(time.c_str()).x - ImGui::GetFontSize());
        widgets::draw_text(time, theme::text);
    }
}

std::string format_bytes(std::int64_t bytes) {
    const auto amount = static_cast<double>(bytes);
    return amount < 1e6 ? std::format("{:.0f} kB", amount / 1e3) : std::format("{:.1f} MB", amount / 1e6);
}

void draw_buttons(OverlayState& state) {
    const float width = widgets::get_item_width(2);
    const Game& game = state.scenes.get_game();
    if (widgets::draw_button("Find the limit",
                             "Finds the largest particle count, for each path and size, that sustains 60 and "
                             "144 frames per second.",
                             width, !game.workloads.empty()))
        state.ui.toast.try_run([&] {
            state.limit_search.emplace(state.renderer.get_device(), game.workloads,
                                       BenchmarkOptions{.frames = 9});
        });
    ImGui::SameLine();
    if (!widgets::draw_button("Save trace", "Saves the last 600 frames for Perfetto.", width)) return;
    state.ui.toast.try_run([&] {
        const std::filesystem::path file = create_user_file_path(game, "Documents", "trace", ".json");
        write_file(file, format_trace(state.profiler));
        state.ui.toast.show_message("Saved " + abbreviate_home(file));
    });
}

std::string format_particle_summary(const DrawStats& stats) {
    const std::int64_t drawn = stats.splatted_particles + stats.instanced_particles + stats.tiled_particles;
    if (drawn == 0) return format_thousands(stats.live_particles);
    const std::int64_t percent =
        (100 * std::max({stats.splatted_particles, stats.instanced_particles, stats.tiled_particles}) +
         drawn / 2) /
        drawn;
    return std::format("{} ({}% {})", format_thousands(stats.live_particles), percent, stats.get_main_path());
}

void draw_path_row(Renderer& renderer) {
    struct PathButton {
        const char* label;
        ParticlePath path;
        const char* tooltip;
    };
    constexpr std::array<PathButton, 4> path_buttons{
        {{"Auto", ParticlePath::automatic, "Takes the path with the lowest estimated cost."},
         {"Instanced", ParticlePath::instanced, "The hardware rasterizer, which draws everything."},
         {"Splat", ParticlePath::splat,
          "A compute shader for many small additive particles. It needs OpenGL 4.3."},
         {"Tiled", ParticlePath::tiled,
          "A compute shader for overlapping particles and sprites. It needs a GPU with OpenGL 4.3."}}};
    widgets::draw_label("Particle path");
    const float width = widgets::get_item_width(2);
    const float left = ImGui::GetCursorPosX();
    for (const auto& [index, button] : std::views::enumerate(path_buttons)) {
        if (index % 2 == 0)
            ImGui::SetCursorPosX(left);
        else
            ImGui::SameLine();
        ImGui::BeginDisabled(!is_path_available(button.path, renderer.get_device(), {1, 1}));
        if (widgets::draw_toggle_button(button.label, renderer.particle_path == button.path, width))
            renderer.particle_path = button.path;
        ImGui::EndDisabled();
        widgets::draw_tooltip(button.tooltip);
    }
}

}  // namespace

void draw_performance_section(OverlayState& state) {
    if (!widgets::draw_section_header("Performance")) return;
    // Update at 4 Hz, because numbers that change every frame are unreadable.
    if (const Duration now = state.profiler.get_elapsed_time();
        now - state.summary_time > std::chrono::milliseconds(250)) {
        state.summary = state.profiler.compute_summary(std::chrono::seconds(1));
        state.summary_time = now;
    }
    const FrameSummary& summary = state.summary;
    const int cap = state.pacer.frame_cap;
    draw_frame_graph(state.profiler, 1000.0 / (cap > 0                  ? cap
                                               : state.display_rate > 0 ? state.display_rate
                                                                        : 60));
    widgets::draw_readout("p50, p95, p99",
                          std::format("{:.1f}, {:.1f}, {:.1f} ms", summary.p50, summary.p95, summary.p99));
    widgets::draw_readout("Each second", std::format("{:.0f} frames, {:.0f} ticks", summary.frames_per_second,
                                                     summary.ticks_per_second));
    widgets::draw_readout("1% low", std::format("{:.0f} frames a second", summary.one_percent_low));
    draw_buttons(state);
    if (ImGui::BeginTable("zones", 2)) {
        ImGui::TableNextRow();
        draw_zone_rows(summary.zones, 0);
        draw_zone_rows(summary.gpu_passes, 1);
        ImGui::EndTable();
    }
    const DrawStats& stats = state.last_stats;
    widgets::draw_readout("Live particles", format_particle_summary(stats));
    widgets::draw_readout("Sprites", format_thousands(stats.sprites));
    widgets::draw_readout("Draw calls", std::to_string(stats.draw_calls));
    widgets::draw_readout("Uploaded", format_bytes(stats.uploaded_bytes) + " a frame");
    widgets::draw_readout("GPU memory", format_bytes(stats.gpu_bytes));
    draw_path_row(state.renderer);
    const Device& device = state.renderer.get_device();
    widgets::draw_readout(
        "Renderer", std::format("{}, OpenGL {}.{}", device.renderer, device.version.x, device.version.y));
}

}  // namespace bulkkot
