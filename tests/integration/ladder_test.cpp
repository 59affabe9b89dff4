#include <csignal>

#include "bulkkot/image/image_file.hpp"
#include "tests/integration/window_fixture.hpp"

namespace test {
namespace {

using testing::HasSubstr;

constexpr Pixel table_row_color{0xFF, 0xFC, 0xF4, 255};

struct LadderWindow : WindowFixture {
    void reveal_and_export(const std::string& name) {
        reveal_all_players();
        ASSERT_TRUE(wait_for_color(table_row_color));
        click(find_widget_beside("File"));
        display.run_xdotool({"type", name});
        press_key("Return");
        click(find_label("CSV"));
    }

    void type_names(const std::string& text) {
        click(find_widget_below("Names*"));
        display.run_xdotool({"key", "ctrl+End", "type", text});
    }

    [[nodiscard]] std::string read_single_file(std::string_view directory) const {
        return read_contents(*std::filesystem::directory_iterator(home_directory / directory));
    }

    void reveal_and_save_csv() {
        ASSERT_NO_FATAL_FAILURE(reveal_and_export("~/out"));
        ASSERT_TRUE(wait_until([&] { return exists(home_directory / "out.csv"); }));
    }
};

TEST_F(LadderWindow, RunsExportsAndReopensADraw) {
    open_window({"ladder", "--seed", "7", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    click(find_widget_below("Names*"));
    for (const char* name : {"Ana", "100%s", "Bo", "Bo"}) {
        display.run_xdotool({"type", name});
        press_key("Return");
    }
    click(find_widget_below("Results*"));
    display.run_xdotool({"type", "coffee"});
    const std::vector<glm::ivec2> badges = find_badges(4);
    drag(badges[0], badges[2]);
    reveal_and_save_csv();
    EXPECT_THAT(read_contents(home_directory / "out.csv"),
                HasSubstr("Bo,pass\r\n100%s,pass\r\nAna,coffee\r\nBo,pass\r\n"));
    click(find_label("PNG"));
    click(find_label("Save"));
    ASSERT_TRUE(wait_until([&] { return exists(home_directory / "out.ladder"); }));
    EXPECT_GT(count_pixels(bulkkot::load_image(home_directory / "out.png"), table_row_color), 10'000);
    constexpr PixelRect table_area{{0, 0}, {940, 600}};
    const Image before = display.capture_screen(table_area);
    quit_cleanly();

    open_window({home_directory / "out.ladder"}, table_row_color);
    EXPECT_EQ(count_differing_pixels(display.capture_screen(table_area), before), 0);
    quit_cleanly();
}

TEST_F(LadderWindow, EditingPreservesDroppedNamesInAnyScript) {
    open_window({"ladder", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    const Image before = wait_for_static_frame();
    display.drop_file(std::stoul(window_id),
                      home_directory.create_file("class.csv", "번호,이름\n1,김민수 🎆\n2,محمد علي"));
    ASSERT_TRUE(wait_for_change(before));
    click(find_widget_below("Names*"));
    display.run_xdotool({"key", "ctrl+End", "type", "Cy"});
    reveal_and_save_csv();
    EXPECT_THAT(read_contents(home_directory / "out.csv"),
                testing::ContainsRegex("김민수 🎆,.\r\nمحمد علي,.\r\nCy,."));
    quit_cleanly();
}

TEST_F(LadderWindow, HeatMapIsUniformOnlyForTheFairLadder) {
    constexpr Pixel high_frequency_color{0xE8, 0x50, 0x1C, 255};
    open_window({"ladder", "--set", "ladder.players=8"}, ladder_background_color);
    click(find_label("Is it fair?"));
    click(find_label("The usual way"));
    EXPECT_TRUE(wait_for_color(high_frequency_color, overlay_area, 500));
    click(find_label("This ladder"));
    EXPECT_TRUE(wait_until(
        [&] { return count_pixels(display.capture_screen(overlay_area), high_frequency_color) == 0; }));
    quit_cleanly();
}

TEST_F(LadderWindow, ExportNeverOverwritesTheNameListAndQuitConfirmsAnUnsavedDraw) {
    const std::filesystem::path name_list = home_directory.create_file("class.csv", "name\nAna\nBo\n");
    open_window({name_list, "--seed", "7", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    type_names("Cy");
    ASSERT_NO_FATAL_FAILURE(reveal_and_export("~/class"));
    EXPECT_TRUE(wait_for_color({0xFF, 0x8F, 0x85, 255}, scene_area, 50)) << "an error, and no dialog";
    quit_and_save();
    EXPECT_EQ(read_contents(name_list), "name\nAna\nBo\n");
    open_window({home_directory / "class.ladder"}, table_row_color);
    quit_cleanly();
    EXPECT_EQ(process->read_stdout(), "");
}

TEST_F(LadderWindow, QuitConfirmsTypedNamesFromAnyScene) {
    open_window({"ladder"}, ladder_background_color);
    type_names("Ana, Bo");
    click(find_label("2 Wander"));
    ASSERT_TRUE(wait_for_color(meadow_color));
    quit_and_save();
    EXPECT_THAT(read_single_file("Bulkkot"), HasSubstr("\"Ana\",\n    \"Bo\""));
}

TEST_F(LadderWindow, SavesTypedTextThatIsNotAValidRoster) {
    open_window({"ladder"}, ladder_background_color);
    type_names("Ana");
    quit_and_save();
    EXPECT_EQ(read_single_file("Bulkkot"), "Ana");
}

TEST_F(LadderWindow, DiscardSavesNothing) {
    open_window({"ladder"}, ladder_background_color);
    type_names("Ana, Bo");
    quit_and_discard();
    EXPECT_FALSE(exists(home_directory / "Bulkkot") || exists(home_directory / "Documents"));
}

TEST_F(LadderWindow, DropConfirmsBeforeReplacingTypedNames) {
    open_window({"ladder"}, ladder_background_color);
    type_names("Ana, Bo");
    display.drop_file(std::stoul(window_id), home_directory.create_file("class.csv", "Cy\nDi"));
    click(find_default_button());
    EXPECT_TRUE(wait_for_color(panel_color, overlay_area));
    quit_cleanly();
}

TEST_F(LadderWindow, ASignalSavesTypedNamesInTheConfiguredDocumentsDirectory) {
    create_directories(home_directory / ".config");
    static_cast<void>(home_directory.create_file(
        ".config/user-dirs.dirs", "# XDG_DOCUMENTS_DIR=\"/none\"\nXDG_DOCUMENTS_DIR=\"$HOME/내 문서\"\n"));
    open_window({"ladder"}, ladder_background_color);
    const Image before = wait_for_static_frame();
    type_names("Ana, Bo");
    EXPECT_GT(count_differing_pixels(wait_for_static_frame(), before), 0);
    process->send_signal(SIGTERM);
    EXPECT_EQ(process->wait_for_exit(), 0);
    EXPECT_THAT(read_single_file("내 문서/Bulkkot"), HasSubstr("\"Bo\""));
}

}  // namespace
}  // namespace test
