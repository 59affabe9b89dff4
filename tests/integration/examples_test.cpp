#include <nlohmann/json.hpp>

#include "bulkkot/image/image_file.hpp"
#include "tests/integration/window_fixture.hpp"

namespace test {
namespace {

using testing::HasSubstr;

struct Examples : WindowFixture {
    void open_example(const std::string& name, const std::string& window_title, Pixel background) {
        executable = BUILD_DIR "/examples/" + name;
        title_pattern = window_title;
        open_window(name == "own_loop" ? Arguments{} : Arguments{"--size", "940x720", "--seed", "1"},
                    background);
    }

    /// Returns standard output followed by standard error.
    std::string run_example(const std::string& name, Arguments arguments, int expected_status = 0) {
        arguments.insert(arguments.begin(), BUILD_DIR "/examples/" + name);
        Process example(arguments,
                        {"HOME=" + home_directory.get_path().string(), "XDG_CACHE_HOME=" BUILD_DIR "/cache"},
                        working_directory.get_path());
        EXPECT_EQ(example.wait_for_exit(), expected_status) << example.read_stderr();
        return example.read_stdout() + example.read_stderr();
    }

    Image render_example(const std::string& name, Arguments options) {
        options.insert(options.begin(), {"render", "-o", "out.png"});
        run_example(name, options);
        return bulkkot::load_image(working_directory / "out.png");
    }

    /// Returns the mean position of the pixels that are not black.
    static glm::vec2 get_centroid(const Image& image) {
        glm::vec3 sum{};
        for (int i = 0; const Pixel pixel : image.get_pixels()) {
            const int row = i / image.size().x;
            if (pixel != black) sum += glm::vec3(i % image.size().x, row, 1);
            ++i;
        }
        return glm::vec2(sum) / sum.z;
    }
};

TEST_F(Examples, RenderHeadlessFromAnyDirectoryIdenticallyAtAnyFrameRate) {
    for (const char* name : {"animator", "camera", "minimap", "panel", "shooter", "sparkler", "sprite"}) {
        const Image image = render_example(name, {"--at", "1.5", "--seed", "1"});
        EXPECT_GT(count_differing_pixels(image, Image(image.size(), image[{1279, 0}]), 20), 3000) << name;
        EXPECT_EQ(render_example(name, {"--at", "1.5", "--seed", "1", "--fps", "144"}), image) << name;
    }
}

TEST_F(Examples, AppProvidesTheStandardCommands) {
    EXPECT_THAT(run_example("sparkler", {"parameters"}), HasSubstr("game.rate=3000"));
    const auto report = nlohmann::json::parse(
        run_example("sparkler", {"profile", "--json", "--frames", "3", "--set", "game.rate=500"}));
    EXPECT_NEAR(report["runs"][0]["particles"].get<double>(), 500, 5);
    EXPECT_THAT(run_example("animator", {"profile", "--frames", "3"}), HasSubstr("animating"));
    EXPECT_THAT(run_example("sprite", {"render", "--to", "0.1", "--size", "64x64", "-o", "video.mp4"}),
                HasSubstr("6 frames"));
    EXPECT_THAT(run_example("sprite", {"--help"}), HasSubstr("sprite --seed 1"));
    EXPECT_THAT(run_example("sparkler", {"--set", "rate=1"}, 2), HasSubstr("game.rate"));
    EXPECT_THAT(run_example("sprite", {"rendr"}, 2),
                HasSubstr("sprite: 'rendr' is neither a command nor a replay"));
}

TEST_F(Examples, MissingFileExitsWithItsName) {
    copy_file(std::filesystem::path(BUILD_DIR "/examples/sprite"), home_directory / "moved");
    Process moved({(home_directory / "moved").string(), "render", "--at", "0", "-o", "out.png"}, {},
                  working_directory.get_path());
    EXPECT_EQ(moved.wait_for_exit(), 1);
    EXPECT_THAT(moved.read_stderr(), testing::StartsWith("moved: fox.png: "));
    EXPECT_EQ(Process({(home_directory / "moved").string(), "--help"}, {}, working_directory.get_path())
                  .wait_for_exit(),
              0);
}

TEST_F(Examples, ReplayMovesAndFlipsTheSprite) {
    const auto replay = working_directory.create_file(
        "run.replay",
        R"({"version":1,"game":"Sprite","scene":"game","seed":"1","size":[1280,720],"ticks":240,"settings":{},
        "events":[{"tick":0,"keys":[263]},{"tick":120}]})");
    const glm::vec2 initial_position = get_centroid(render_example("sprite", {"--at", "2"}));
    const glm::vec2 moved = get_centroid(render_example("sprite", {replay.string(), "--at", "2"}));
    EXPECT_NEAR(moved.x - 340, 640 - initial_position.x, 1);
    EXPECT_NEAR(moved.y, initial_position.y, 1);
    EXPECT_THAT(run_example("shooter", {"render", replay.string(), "--at", "0", "-o", "out.png"}, 1),
                HasSubstr("a replay of Sprite"));
}

TEST_F(Examples, KeysReachTheGameInTheWindowAndSpaceDoesNotPauseIt) {
    open_example("sprite", "^Sprite", black);
    ASSERT_TRUE(wait_for_color(panel_color, overlay_area));
    press_key("space");
    display.run_xdotool({"keydown", "Left"});
    EXPECT_TRUE(wait_until([&] { return get_centroid(display.capture_screen(scene_area)).x < 500; }));
    display.run_xdotool({"keyup", "Left"});
    press_key("F2");
    static_cast<void>(wait_for_static_frame());
    quit_cleanly();
}

TEST_F(Examples, TheShooterStartsFiresAndQuitsFromItsMenu) {
    constexpr Pixel gold_color{0xFF, 0xD1, 0x66, 255};
    open_example("shooter", "^Chain", {0x08, 0x0A, 0x1C, 255});
    ASSERT_TRUE(wait_for_color(gold_color));
    press_key("Return");
    ASSERT_TRUE(wait_until([&] {
        return count_pixels(display.capture_screen({{0, 100}, {940, 720}}), gold_color) == 0;
    }));
    display.run_xdotool({"keydown", "space"});
    EXPECT_TRUE(wait_for_color(gold_color, {{400, 100}, {540, 340}}, 40));
    display.run_xdotool({"keyup", "space"});
    press_key("Escape");
    ASSERT_TRUE(wait_for_color(gold_color));
    press_key("Escape");
    EXPECT_EQ(process->wait_for_exit(), 0);
}

TEST_F(Examples, CustomImGuiWindowReceivesClicks) {
    open_example("panel", "^Panel", accent_color);
    click(find_label("Quit the game", scene_area));
    EXPECT_EQ(process->wait_for_exit(), 0);
}

TEST_F(Examples, CustomLoopDrawsParticlesOverItsBackground) {
    open_example("own_loop", "^Own loop", {0, 51, 102, 255});
    EXPECT_TRUE(wait_for_color(Pixel(255), {{300, 300}, {500, 580}}, 100));
    press_key("Escape");
    EXPECT_EQ(process->wait_for_exit(), 0);
}

}  // namespace
}  // namespace test
