#include "bulkkot/core/random.hpp"
#include "bulkkot/image/image_file.hpp"
#include "tests/integration/window_fixture.hpp"

namespace test {
namespace {

using testing::HasSubstr;

constexpr Pixel sky_color{0x04, 0x05, 0x0E, 255};
constexpr Pixel trace_color{0xF0, 0x18, 0x18, 255};

constexpr PixelRect results_area{{0, 592}, {940, 634}};

struct MainWindow : WindowFixture {
    /// Collapses the Performance section, whose height depends on the driver and may push Settings off the
    /// screen.
    void collapse_performance_section() {
        const PixelRect header = find_label("Performance");
        click(header);
        static_cast<void>(find_label(
            "Settings", {{overlay_area.min.x, header.max.y}, {overlay_area.max.x, header.max.y + 40}}));
    }

    void click_settings_button(std::string_view label) {
        click(find_label(label, find_area_below("Settings")));
    }

    void pause_with_space() {
        const PixelRect button = find_label("Pause");
        press_key("space");
        ASSERT_TRUE(wait_for_color(accent_color, button, 100));
    }
};

TEST_F(MainWindow, SwitchesScenesHandlesClicksAndSlidersAndQuits) {
    open_window({"--seed", "1"}, panel_color, overlay_area);
    EXPECT_TRUE(wait_for_change(display.capture_screen(scene_area))) << "the show starts automatically";
    press_key("2");
    EXPECT_TRUE(wait_for_color(meadow_color));
    click(find_label("4 Ladder"));
    find_badges(6);

    const PixelRect slider = find_widget_beside("Players");
    drag(slider.get_center(), slider.min - glm::ivec2(20, 0));
    click(find_badges(2).front());
    EXPECT_TRUE(wait_for_color(trace_color, results_area, 800)) << "the result is highlighted";
    quit_cleanly();
}

TEST_F(MainWindow, ClickLaunchesAShellUnlessItHitsTheOverlay) {
    open_window({"--set", "fireworks.launch_rate=0"}, sky_color);
    const Image empty = wait_for_static_frame();
    click(overlay_area.max - 4);
    EXPECT_EQ(count_differing_pixels(wait_for_static_frame(), empty), 0);
    constexpr PixelRect burst_area{{200, 200}, {400, 400}};
    click(burst_area.get_center());
    EXPECT_TRUE(wait_for_change(crop_image(empty, burst_area), burst_area));
    quit_cleanly();
}

TEST_F(MainWindow, PausesAndSteps) {
    open_window({"ladder", "--seed", "1", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    pause_with_space();
    click(find_badges(6).front());
    const Image paused = wait_for_static_frame();
    EXPECT_EQ(count_pixels(paused, trace_color), 0);
    click(find_label("Step"));
    click(find_label("Step"));
    EXPECT_TRUE(wait_for_color(trace_color, scene_area, 1000));
    EXPECT_EQ(count_pixels(crop_image(wait_for_static_frame(), {{0, 300}, {940, 720}}), trace_color), 0);
    press_key("space");
    EXPECT_TRUE(wait_for_color(trace_color, results_area, 800));
    quit_cleanly();
}

TEST_F(MainWindow, AClickDuringAPauseDoesNotFireOnResume) {
    open_window({"ladder", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    pause_with_space();
    click(find_badges(6).front());
    const Image paused = wait_for_static_frame();
    press_key("space");
    EXPECT_EQ(count_differing_pixels(wait_for_static_frame(), paused), 0);
    quit_cleanly();
}

TEST_F(MainWindow, ShortcutsFollowTheKeyboardLayout) {
    // X11 key codes of the US keys Q and X.
    const std::string us_q = "24";
    const std::string us_x = "53";
    const auto set_layout = [&](const std::string& layout) {
        ASSERT_EQ(Process({"setxkbmap", layout}, {display.get_display_variable()}, home_directory.get_path())
                      .wait_for_exit(),
                  0);
    };
    open_window({"ladder"}, ladder_background_color);
    set_layout("dvorak");
    press_key("ctrl+" + us_q);
    press_key("2");
    ASSERT_TRUE(wait_for_color(meadow_color));
    press_key("ctrl+" + us_x);
    EXPECT_EQ(process->wait_for_exit(), 0);

    open_window({"ladder"}, ladder_background_color);
    set_layout("gr");
    press_key("ctrl+" + us_q);
    EXPECT_EQ(process->wait_for_exit(), 0) << "a layout with no Q";
}

TEST_F(MainWindow, SavingSettingsKeepsWhatAnotherWindowSaved) {
    open_window({"ladder", "--set", "ladder.players=9"}, ladder_background_color);
    create_directories(home_directory / ".config/bulkkot");
    const std::filesystem::path file =
        home_directory.create_file(".config/bulkkot/settings.toml", "wander.count = 77");
    collapse_performance_section();
    click_settings_button("Save");
    quit_cleanly();
    EXPECT_THAT(read_contents(file), testing::AllOf(HasSubstr("players = 9"), HasSubstr("count = 77")));
}

TEST_F(MainWindow, TypingInTheOverlayFiresNoGameKeys) {
    open_window({"ladder", "--seed", "2 1", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    const auto trace_first_player = [&] {
        click(find_badges(6).front());
        EXPECT_TRUE(wait_for_color(trace_color, results_area, 800)) << "the game is not paused";
        return wait_for_static_frame();
    };
    const Image expected = trace_first_player();
    click(find_widget_beside("Seed", 1));
    ASSERT_TRUE(wait_for_change(expected)) << "a new seed";
    click(find_widget_beside("Seed"));
    display.run_xdotool({"type", "--delay", "0", "2 19"});
    display.run_xdotool({"key", "--delay", "0", "BackSpace", "Return"});
    ASSERT_TRUE(wait_for_color({0xB9, 0xAE, 0x98, 255}, scene_area, 9000))
        << "the rungs of a previously used seed are visible";
    EXPECT_EQ(count_differing_pixels(trace_first_player(), expected), 0);
    press_key("2");
    EXPECT_TRUE(wait_for_color(meadow_color)) << "the game receives keys again";
    quit_cleanly();
}

TEST_F(MainWindow, TextInputAppliesOnlyOnCommitAndOnlyToItsField) {
    open_window({"ladder", "--seed", "1"}, ladder_background_color);
    const Image before = wait_for_static_frame();
    type_value(find_widget_beside("Players"), "8", "Escape");
    collapse_performance_section();
    click(find_widget_below("Settings"));
    display.run_xdotool({"type", "~/typed.toml"});
    click(find_widget_beside("Seed"));
    click_settings_button("Save");
    ASSERT_TRUE(wait_until([&] { return exists(home_directory / "typed.toml"); }));
    EXPECT_TRUE(
        wait_until([&] { return count_differing_pixels(display.capture_screen(scene_area), before) == 0; }));
    type_value(find_widget_beside("Players"), "12");
    find_badges(12);
    quit_cleanly();
}

TEST_F(MainWindow, SavesResetsAndLoadsSettingsAndRejectsAnInvalidFile) {
    const std::filesystem::path file = home_directory / ".config/bulkkot/settings.toml";
    open_window({"ladder", "--set", "ladder.players=9"}, ladder_background_color);
    collapse_performance_section();
    click_settings_button("Save");
    ASSERT_TRUE(wait_until([&] { return exists(file); }));
    click_settings_button("Reset");
    find_badges(6);
    click_settings_button("Load");
    find_badges(9);
    quit_cleanly();

    open_window({"ladder"}, ladder_background_color);
    find_badges(9);
    collapse_performance_section();
    const Image before = wait_for_static_frame();
    ASSERT_EQ(home_directory.create_file(".config/bulkkot/settings.toml",
                                         "ladder.players = 3\nwander.sheet = 'gone.png'"),
              file);
    click_settings_button("Load");
    EXPECT_TRUE(wait_for_change(before)) << "an error toast is visible";
    find_badges(9);
    quit_cleanly();
}

TEST_F(MainWindow, HidesTheOverlayAndSavesScreenshots) {
    open_window({"ladder"}, ladder_background_color);
    EXPECT_TRUE(wait_for_color(panel_color, overlay_area));
    press_key("F1");
    EXPECT_TRUE(wait_for_color(ladder_background_color, overlay_area));
    display.run_xdotool({"key", "F12", "sleep", "0.5", "key", "F12"});
    const std::filesystem::path screenshot_directory = home_directory / "Pictures/Bulkkot";
    EXPECT_TRUE(wait_until([&] {
        return exists(screenshot_directory) &&
               std::distance(std::filesystem::directory_iterator(screenshot_directory), {}) == 2;
    }));
    quit_cleanly();
    const Image screenshot =
        bulkkot::load_image(std::filesystem::directory_iterator(screenshot_directory)->path());
    EXPECT_EQ(screenshot.size(), glm::ivec2(1280, 720));
    EXPECT_EQ((screenshot[{5, 5}]), ladder_background_color);
}

TEST_F(MainWindow, IsIdleWhileMinimizedAndHandlesAOnePixelWindow) {
    open_window({}, panel_color, overlay_area);
    display.set_minimized(std::stoul(window_id), true);
    EXPECT_TRUE(wait_until([&] {
        const double before = process->get_cpu_seconds();
        std::this_thread::sleep_for(1s);
        return process->get_cpu_seconds() - before < 0.02;
    }));
    display.set_minimized(std::stoul(window_id), false);
    display.run_xdotool({"windowsize", "--sync", window_id, "1", "1", "sleep", "0.3", "windowsize", "--sync",
                         window_id, "1280", "720", "windowfocus", "--sync", window_id});
    EXPECT_TRUE(wait_for_color(panel_color, overlay_area));
    EXPECT_TRUE(wait_for_change(display.capture_screen(scene_area)));
    quit_cleanly();
}

TEST_F(MainWindow, ScalesOnHiDpi) {
    display.set_dpi(192);
    content_scale = 2;
    open_window({"ladder", "--size", "640x360", "--set", "ladder.players=2"}, ladder_background_color);
    EXPECT_TRUE(wait_for_color(panel_color, {{600, 0}, {601, 720}}, 700));
    EXPECT_TRUE(wait_for_color(ladder_background_color, {{599, 0}, {600, 720}}, 700));
    click(find_badges(2).front());
    EXPECT_TRUE(wait_for_color(trace_color));
    click(find_label("2 Wander", screen_area));
    EXPECT_TRUE(wait_for_color(meadow_color));
    quit_cleanly();
}

TEST_F(MainWindow, RunsOnOpenGl33AndReportsAnOlderVersion) {
    launch_process({}, "MESA_GL_VERSION_OVERRIDE=3.1");
    EXPECT_EQ(process->wait_for_exit(), 1);
    EXPECT_THAT(process->read_stderr(), HasSubstr("OpenGL 3.3 or later is needed"));
    launch_process({"wander"}, "MESA_GL_VERSION_OVERRIDE=3.3");
    EXPECT_TRUE(wait_for_color(meadow_color));
}

TEST_F(MainWindow, HandlesRandomEventsFromTheDisplayServer) {
    open_window({"--seed", "1", "--size", "640x480"}, panel_color, {{300, 0}, {640, 480}});
    bulkkot::Random random("storm");
    const auto pick_number = [&](int bound) {
        return std::to_string(1 + random.next_below(static_cast<std::uint64_t>(bound)));
    };
    for (const char* file :
         {"sheets/phaser.json", "poses.pixels", "spark.plist", "run-v1.replay", "images"}) {
        Arguments commands;
        for (int step = 0; step < 8; ++step) {
            commands.insert(commands.end(),
                            {"windowsize", window_id, pick_number(step % 2 == 0 ? 3 : 700),
                             pick_number(step % 3 == 0 ? 3 : 500), "mousemove", pick_number(290),
                             pick_number(480), "click", "--delay", "0", pick_number(5), "key", "--delay", "0",
                             pick_number(4), step == 7 ? "F11" : "space", "sleep", "0.02"});
        }
        display.run_xdotool(commands);
        display.drop_file(std::stoul(window_id), std::string(SOURCE_DIR "/tests/data/samples/") + file);
    }
    display.run_xdotool({"key", "F11", "sleep", "0.3", "windowmove", window_id, "0", "0", "windowsize",
                         window_id, "1280", "720", "windowfocus", window_id, "key", "2"});
    EXPECT_TRUE(wait_for_color(meadow_color));
    quit_cleanly();
}

TEST_F(MainWindow, ToastIsVisibleAfterALongIdlePeriod) {
    open_window({"ladder"}, ladder_background_color);
    press_key("space");
    const Image paused = wait_for_static_frame();
    std::this_thread::sleep_for(6s);
    press_key("F12");
    EXPECT_TRUE(wait_for_change(paused));
}

TEST_F(MainWindow, HandlesSeveralResizesWithinAFrame) {
    open_window({"ladder"}, ladder_background_color);
    Arguments commands;
    for (int i = 0; i < 400; ++i)
        commands.insert(commands.end(),
                        {"windowsize", window_id, i % 2 == 0 ? "1" : "900", "2", "sleep", "0.001"});
    commands.insert(commands.end(), {"windowsize", window_id, "1280", "720", "windowfocus", window_id});
    display.run_xdotool(commands);
    EXPECT_TRUE(wait_for_color(panel_color, overlay_area));
    quit_cleanly();
}

}  // namespace
}  // namespace test
