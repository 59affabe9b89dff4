#include "bulkkot/image/image_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "tests/integration/window_fixture.hpp"
#include "tests/support/test_character.hpp"

namespace test {
namespace {

constexpr Pixel viewer_background_color{0x23, 0x27, 0x36, 255};
constexpr Pixel shirt_color{40, 160, 90, 255};
constexpr Pixel new_shirt_color{200, 0, 200, 255};

struct SheetWindow : WindowFixture {
    TemporaryDirectory sheet_directory;
    std::filesystem::path file = sheet_directory / "hero.png";

    SheetWindow() { save_hero(shirt_color); }

    void save_hero(Pixel color) const {
        Image sheet = create_grid_sheet(create_run_frames(8), 4);
        std::ranges::replace(sheet.get_pixels(), shirt_color, color);
        save_png(sheet, file);
    }
};

TEST_F(SheetWindow, ViewerReloadsEditsExportsAndOpensTheWanderScene) {
    open_window({file}, viewer_background_color);
    EXPECT_TRUE(wait_for_color(shirt_color));
    save_hero(new_shirt_color);
    EXPECT_TRUE(wait_for_color(new_shirt_color));

    type_value(find_widget_beside("Offset"), "5");
    click(find_label("Export"));
    ASSERT_TRUE(wait_until([&] { return exists(sheet_directory / "hero-atlas.json"); }));
    EXPECT_EQ(bulkkot::load_sheet(sheet_directory / "hero-atlas.json").frames.at(0).size, glm::ivec2(53, 48));
    click(find_label("Wander", find_area_below("Offset")));
    EXPECT_TRUE(wait_for_color(meadow_color));
    EXPECT_TRUE(wait_for_color(new_shirt_color, scene_area, 500));
    quit_cleanly();
}

TEST_F(SheetWindow, DroppedSheetReplacesTheCharacterUnlessItIsInvalid) {
    open_window({"wander", "--set", "wander.speed=0"}, meadow_color);
    display.drop_file(std::stoul(window_id), file);
    EXPECT_TRUE(wait_for_color(shirt_color, scene_area, 500));
    display.drop_file(std::stoul(window_id), sheet_directory.create_file("bad.json", "{}"));
    EXPECT_TRUE(wait_until([&] {
        return count_pixels(display.capture_screen({{300, 650}, {600, 670}}), meadow_color) == 0;
    })) << "an error toast is visible";
    EXPECT_TRUE(wait_for_color(shirt_color, scene_area, 500));
    press_key("4");
    display.drop_file(std::stoul(window_id), file);
    EXPECT_TRUE(wait_for_color(viewer_background_color));
    quit_cleanly();
}

TEST_F(SheetWindow, HideSavesTheBestScore) {
    open_window({"hide", "--set", "hide.speed=0"}, panel_color, overlay_area);
    // The character starts in the center of the field, which is below the scoreboard.
    click(scene_area.get_center() + glm::ivec2(0, 48));
    const std::filesystem::path score_file = home_directory / ".local/share/bulkkot/hide.toml";
    ASSERT_TRUE(wait_until([&] { return exists(score_file); }));
    quit_cleanly();
    EXPECT_THAT(read_contents(score_file), testing::ContainsRegex("best = [12].0"));
}

}  // namespace
}  // namespace test
