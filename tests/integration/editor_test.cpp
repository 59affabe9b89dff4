#include "tests/integration/window_fixture.hpp"

#include <csignal>

namespace test {
namespace {

using testing::HasSubstr;

constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel error_color{0xFF, 0x8F, 0x85, 255};

struct EditorWindow : WindowFixture {
    std::filesystem::path file;

    /// Writes an effect of one saturated disc that moves 400 px to the right in 100 s.
    void write_effect(const std::string& color) {
        file =
            home_directory.create_file("disc.toml",
                                       "[[emitter]]\nburst = 1\nlife = 100\nspeed = 4\ndirection = 0\nsize = "
                                       "90\nbrightness = 50\ncolor = " +
                                           color);
    }

    void open_disc() {
        write_effect("'#f00'");
        open_window({file.string()}, red);
    }

    [[nodiscard]] bool wait_for_no_disc() const {
        return wait_until([&] { return count_pixels(display.capture_screen(scene_area), red) == 0; });
    }

    [[nodiscard]] bool wait_for_file_text(const std::string& text) const {
        return wait_until([&] { return read_contents(file).contains(text); });
    }
};

TEST_F(EditorWindow, EditsUndoesRedoesAndSaves) {
    open_disc();
    type_value(find_widget_beside("Burst"), "0");
    EXPECT_TRUE(wait_for_no_disc());
    press_key("ctrl+z");
    EXPECT_TRUE(wait_for_color(red));
    press_key("ctrl+y");
    press_key("ctrl+s");
    EXPECT_TRUE(wait_for_file_text("version = 1"));
    EXPECT_THAT(read_contents(file), testing::Not(HasSubstr("burst")));
    quit_cleanly();
}

TEST_F(EditorWindow, TypedRangeBoundAppliesOnCommitAndEscapeCancelsIt) {
    open_disc();
    click(find_label("Motion"));
    const PixelRect max_life_field = find_widget_beside("Life", 1);
    type_value(max_life_field, "100");
    type_value(max_life_field, "5", "Escape");
    type_value(max_life_field, "120");
    type_value(max_life_field, "120");
    type_value(find_widget_beside("Burst"), "9", "Escape");
    press_key("ctrl+s");
    ASSERT_TRUE(wait_for_file_text("version = 1"));
    EXPECT_THAT(read_contents(file),
                testing::AllOf(HasSubstr("life = [100, 120]\n"), HasSubstr("burst = 1\n")));
    quit_cleanly();
}

TEST_F(EditorWindow, EscapeCancelsADrag) {
    open_disc();
    click(find_label("Motion"));
    const PixelRect field = find_widget_beside("Life", 1);
    drag_slowly(field.get_center(), field.get_center() - glm::ivec2(120, 0), "Escape");
    press_key("ctrl+s");
    ASSERT_TRUE(wait_for_file_text("version = 1"));
    EXPECT_THAT(read_contents(file), HasSubstr("life = 100\n"));
    quit_cleanly();
}

TEST_F(EditorWindow, UncommittedValueIsUnsavedWork) {
    open_disc();
    type_value(find_widget_beside("Burst"), "7", "ctrl+q");
    click(find_default_button());
    EXPECT_EQ(process->wait_for_exit(), 0);
    EXPECT_THAT(read_contents(file), HasSubstr("burst = 7"));
}

TEST_F(EditorWindow, SaveCommitsTheTypedFileName) {
    open_disc();
    const std::string original = read_contents(file);
    click(find_widget_beside("File"));
    display.run_xdotool({"type", "copy1"});
    press_key("ctrl+s");
    EXPECT_TRUE(wait_until([&] { return exists(home_directory / "copy1.toml"); }));
    EXPECT_EQ(read_contents(file), original);
    quit_cleanly();
}

TEST_F(EditorWindow, ScrubsBothWaysAndDragsTheEmitter) {
    open_disc();
    const PixelRect ruler = find_widget_beside("Rewind", 0, scene_area);
    const auto wait_for_disc_at = [&](glm::ivec2 center) {
        return wait_for_color(red, {center - 60, center + 60});
    };
    drag(ruler.get_center(), ruler.max - glm::ivec2(10, 1));
    EXPECT_TRUE(wait_for_disc_at(scene_area.get_center() + glm::ivec2(390, 0)));
    drag(ruler.get_center(), ruler.min);
    EXPECT_TRUE(wait_for_disc_at(scene_area.get_center()));
    // The emitter starts at the center of the scene.
    const glm::ivec2 target = scene_area.get_center() / 2;
    drag_slowly(scene_area.get_center(), target);
    EXPECT_TRUE(wait_for_disc_at(target));
    quit_cleanly();
}

TEST_F(EditorWindow, ReloadKeepsTheLastValidEffect) {
    open_disc();
    write_effect("'#00ff00'");
    EXPECT_TRUE(wait_for_color(green));
    write_effect("'greenish'");
    EXPECT_TRUE(wait_for_color(error_color, {{0, 0}, {940, 50}}, 50));
    EXPECT_TRUE(wait_for_color(green));
    write_effect("'#f00'");
    EXPECT_TRUE(wait_for_color(red));
    EXPECT_TRUE(wait_for_color(black, {{0, 0}, {940, 20}}, 940 * 20));
    quit_cleanly();
}

TEST_F(EditorWindow, OpensDroppedFilesAndReportsInvalidOnes) {
    open_window({"ladder"}, panel_color, overlay_area);
    write_effect("'#f00'");
    display.drop_file(std::stoul(window_id), file);
    ASSERT_TRUE(wait_for_color(red));
    display.drop_file(std::stoul(window_id), home_directory.create_file("bad.pex", "<"));
    EXPECT_TRUE(wait_for_color(error_color, scene_area, 50));
    EXPECT_TRUE(wait_for_color(red));
    display.drop_file(std::stoul(window_id),
                      home_directory.create_file("show.toml", "[[cue]]\ntime = 0\nshell = 'willow'"));
    EXPECT_TRUE(wait_until([&] { return count_pixels(display.capture_screen(scene_area), black) < 1000; }))
        << "the show's backdrop is visible";
    quit_cleanly();
}

TEST_F(EditorWindow, ConfirmsBeforeDiscardingUnsavedWork) {
    open_disc();
    type_value(find_widget_beside("Burst"), "7");
    press_key("ctrl+q");
    ASSERT_TRUE(wait_for_color(accent_color, dialog_area, 1000));
    press_key("Escape");
    EXPECT_TRUE(wait_for_color(red));

    click(find_label("New"));
    click(find_label("Fire"));
    click(find_default_button());
    EXPECT_TRUE(wait_for_file_text("burst = 7"));
    EXPECT_TRUE(wait_for_color(panel_color, overlay_area)) << "the dialog is closed";
    EXPECT_TRUE(wait_for_no_disc()) << "the preset is open";

    type_value(find_widget_beside("Burst"), "3");
    quit_and_discard();
    EXPECT_FALSE(exists(home_directory / "Bulkkot"));
}

TEST_F(EditorWindow, RecoversEditsAfterDirectoryRemovalAndSigterm) {
    write_effect("'#f00'");
    copy_file(file, working_directory / "near.toml");
    open_window({"near.toml"}, red);
    type_value(find_widget_beside("Burst"), "7");

    remove_all(working_directory.get_path());
    EXPECT_TRUE(wait_for_color(error_color, scene_area, 100)) << "the banner reports the missing file";
    process->send_signal(SIGTERM);
    EXPECT_EQ(process->wait_for_exit(), 0);
    const std::filesystem::path recovery_file =
        *std::filesystem::directory_iterator(home_directory / "Documents/Bulkkot");
    EXPECT_THAT(process->read_stdout(), HasSubstr(recovery_file.string()));
    EXPECT_THAT(read_contents(recovery_file), HasSubstr("burst = 7"));
}

}  // namespace
}  // namespace test
