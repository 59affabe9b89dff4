#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <format>
#include <iostream>
#include <stdexcept>
#include <thread>

#include "bulkkot/image/image_file.hpp"
#include "tests/integration/widget_locator.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/virtual_display.hpp"

namespace test {

using namespace std::chrono_literals;
using bulkkot::Image;
using bulkkot::Pixel;
using bulkkot::PixelRect;

inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel meadow_color{0x2E, 0x66, 0x50, 255};
inline constexpr Pixel ladder_background_color{0xF7, 0xF1, 0xE3, 255};
inline constexpr Pixel ladder_foreground_color{0x2B, 0x31, 0x50, 255};
inline constexpr Pixel panel_color{0x14, 0x16, 0x1F, 255};
inline constexpr Pixel accent_color{0xFF, 0xB3, 0x47, 255};
inline constexpr PixelRect scene_area{{0, 0}, {940, 720}};
inline constexpr PixelRect overlay_area{{940, 0}, {1280, 720}};
inline constexpr PixelRect screen_area{{0, 0}, {1280, 720}};
/// Contains the modal dialog, which is centered in the window.
inline constexpr PixelRect dialog_area{{400, 260}, {880, 460}};

/// Runs the program on a private display, with a private home directory. Widgets are located in screenshots.
/// Every `find_` function waits for its result, and throws after the timeout of `wait_until`.
struct WindowFixture : testing::Test {
    TemporaryDirectory home_directory;
    TemporaryDirectory working_directory;
    VirtualDisplay display{screen_area.size()};
    std::optional<Process> process;
    std::string window_id;
    std::string executable = program_path;
    std::string title_pattern = "^Bulkkot";
    int content_scale = 1;

    void launch_process(Arguments arguments, const std::string& environment_variable = "LANG=C.UTF-8") {
        arguments.insert(arguments.begin(), executable);
        // The driver's shader cache would otherwise be empty in every new home directory.
        process.emplace(
            arguments,
            Arguments{display.get_display_variable(), "HOME=" + home_directory.get_path().string(),
                      "XDG_CACHE_HOME=" BUILD_DIR "/cache", environment_variable},
            working_directory.get_path());
    }

    void open_window(const Arguments& arguments, Pixel background, PixelRect area = scene_area) {
        launch_process(arguments);
        window_id = display.run_xdotool({"search", "--sync", "--onlyvisible", "--name", title_pattern});
        display.run_xdotool(
            {"windowmove", window_id, "0", "0", "windowfocus", "--sync", window_id, "mousemove", "2", "660"});
        ASSERT_TRUE(wait_for_color(background, area));
    }

    void quit_cleanly() {
        press_key("ctrl+q");
        EXPECT_EQ(process->wait_for_exit(), 0);
        EXPECT_EQ(process->read_stderr(), "");
        EXPECT_TRUE(is_empty(working_directory.get_path()));
    }

    /// Returns the bounds of the topmost match of `label` in `area`; see LabelMatcher.
    [[nodiscard]] PixelRect find_label(std::string_view label, PixelRect area = overlay_area) const {
        const LabelMatcher matcher(label, content_scale);
        std::optional<PixelRect> bounds;
        if (!wait_until([&] { return (bounds = matcher.find(display.capture_screen(area))).has_value(); }))
            throw std::runtime_error(std::format("the label '{}' is not visible", label));
        return bounds.value_or(PixelRect()).get_translated(area.min);
    }

    /// Returns the part of the overlay below `label`.
    [[nodiscard]] PixelRect find_area_below(std::string_view label) const {
        return {{overlay_area.min.x, find_label(label).max.y}, overlay_area.max};
    }

    /// Returns a horizontal line through the widget number `index` to the right of `label`.
    [[nodiscard]] PixelRect find_widget_beside(std::string_view label, std::size_t index = 0,
                                               PixelRect area = overlay_area) const {
        const glm::ivec2 start = find_label(label, area).get_center();
        return find_widgets_along(display.capture_screen(screen_area), start, {1, 0}, panel_color).at(index);
    }

    /// Returns a vertical line through the first widget below `label`.
    [[nodiscard]] PixelRect find_widget_below(std::string_view label) const {
        const glm::ivec2 start = find_label(label).get_center();
        return find_widgets_along(display.capture_screen(screen_area), start, {0, 1}, panel_color).at(0);
    }

    /// Returns the regions of `color` in `area` that are larger than a glyph, from top to bottom.
    [[nodiscard]] std::vector<PixelRect> get_color_regions(Pixel color, PixelRect area = scene_area) const {
        auto regions =
            find_color_regions(display.capture_screen(area), color, 300 * content_scale * content_scale);
        for (PixelRect& region : regions) region = region.get_translated(area.min);
        return regions;
    }

    [[nodiscard]] std::vector<PixelRect> find_regions(Pixel color, PixelRect area = scene_area) const {
        std::vector<PixelRect> regions;
        if (!wait_until([&] { return !(regions = get_color_regions(color, area)).empty(); }))
            throw std::runtime_error(
                std::format("no region has the color ({:d}, {:d}, {:d})", color.r, color.g, color.b));
        return regions;
    }

    /// Waits until the ladder has `player_count` unrevealed players. Returns the centers of their badges from
    /// left to right.
    std::vector<glm::ivec2> find_badges(std::size_t player_count) const {  // NOLINT(modernize-use-nodiscard)
        std::vector<glm::ivec2> centers;
        const auto has_all_badges = [&] {
            centers.clear();
            const PixelRect upper_half{scene_area.min, {scene_area.max.x, scene_area.get_center().y}};
            for (const PixelRect& region : get_color_regions(ladder_foreground_color, upper_half))
                centers.push_back(region.get_center());
            return centers.size() == player_count;
        };
        if (!wait_until(has_all_badges))
            throw std::runtime_error(
                std::format("the ladder shows {} badges, not {}", centers.size(), player_count));
        std::ranges::sort(centers, {}, [](glm::ivec2 center) { return center.x; });
        return centers;
    }

    /// The ladder's "Reveal all" button is its lowest region of the foreground color.
    void reveal_all_players() { click(find_regions(ladder_foreground_color).back()); }

    /// The default button of a dialog has the accent color.
    [[nodiscard]] PixelRect find_default_button() const {
        return find_regions(accent_color, dialog_area).back();
    }

    void quit_and_save() {
        press_key("ctrl+q");
        click(find_default_button());
        EXPECT_EQ(process->wait_for_exit(), 0);
    }

    void quit_and_discard() {
        press_key("ctrl+q");
        click(find_label("Discard", dialog_area));
        EXPECT_EQ(process->wait_for_exit(), 0);
    }

    void press_key(const std::string& keys) { display.run_xdotool({"key", keys}); }

    /// Completes within one frame, and then moves the cursor off every widget.
    void drag(glm::ivec2 from, glm::ivec2 to) {
        display.run_xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", "1",
                             "mousemove", std::to_string(to.x), std::to_string(to.y), "mouseup", "1",
                             "mousemove", "2", "660"});
    }
    void click(glm::ivec2 position) { drag(position, position); }
    void click(PixelRect widget) { click(widget.get_center()); }

    /// Drags with the button held for several frames. `keys`, if any, are pressed before the release.
    void drag_slowly(glm::ivec2 from, glm::ivec2 to, const std::string& keys = "") {
        const auto move_cursor = [&](glm::ivec2 position) {
            display.run_xdotool(
                {"mousemove", std::to_string(position.x), std::to_string(position.y), "sleep", "0.3"});
        };
        move_cursor(from);
        display.run_xdotool({"mousedown", "1", "sleep", "0.3"});
        move_cursor((from + to) / 2);
        if (!keys.empty()) display.run_xdotool({"key", keys, "sleep", "0.3"});
        move_cursor(to);
        display.run_xdotool({"mouseup", "1"});
    }

    void type_value(PixelRect slider, const std::string& value, const std::string& final_key = "Return") {
        display.run_xdotool({"keydown", "ctrl"});
        click(slider);
        display.run_xdotool({"keyup", "ctrl", "type", value});
        press_key(final_key);
    }

    [[nodiscard]] bool wait_for_color(Pixel color, PixelRect area = scene_area,
                                      int min_pixel_count = 2000) const {
        return wait_until(
            [&] { return count_pixels(display.capture_screen(area), color) >= min_pixel_count; });
    }

    [[nodiscard]] bool wait_for_change(const Image& before, PixelRect area = scene_area) const {
        return wait_until(
            [&] { return count_differing_pixels(display.capture_screen(area), before, 20) > 100; });
    }

    /// Returns the scene area once two captures 300 ms apart are equal.
    [[nodiscard]] Image wait_for_static_frame() const {
        Image previous;
        EXPECT_TRUE(wait_until([&] {
            std::this_thread::sleep_for(300ms);
            return count_differing_pixels(std::exchange(previous, display.capture_screen(scene_area)),
                                          previous) == 0;
        }));
        return previous;
    }

protected:
    void TearDown() override {
        if (!HasFailure() || !process) return;
        const std::string file = std::format("{}/failed-images/{}.png", BUILD_DIR,
                                             testing::UnitTest::GetInstance()->current_test_info()->name());
        save_png(display.capture_screen(screen_area), file);
        std::cerr << "Screenshot: " << file << "\nStandard error: " << process->read_stderr() << '\n';
    }
};

}  // namespace test
