#include <nlohmann/json.hpp>

#include <csignal>
#include <format>

#include "bulkkot/image/image_file.hpp"
#include "tests/integration/window_fixture.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Decodes every frame with ffprobe, and returns the properties of the video stream.
nlohmann::json probe_video(const fs::path& file) {
    Process ffprobe({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of",
                     "json", "file:" + file.string()},
                    {}, "/");
    EXPECT_EQ(ffprobe.wait_for_exit(), 0);
    EXPECT_EQ(ffprobe.read_stderr(), "");
    const nlohmann::json report = nlohmann::json::parse(ffprobe.read_stdout());
    nlohmann::json stream = report.at("streams").at(0);
    stream["frames"] = std::stoi(stream["nb_read_frames"].get<std::string>());
    stream["seconds"] = std::stod(report["format"]["duration"].get<std::string>());
    return stream;
}

struct Recording : testing::Test {
    TemporaryDirectory output_directory;

    static Arguments get_render_command(const std::string& scene, const Arguments& options) {
        Arguments command{program_path, "render", scene, "--seed", "1", "--size", "321x181"};
        command.insert(command.end(), options.begin(), options.end());
        return command;
    }

    void run_render(const std::string& scene, const Arguments& options) const {
        Process process(get_render_command(scene, options), {}, output_directory.get_path());
        EXPECT_EQ(process.wait_for_exit(), 0) << process.read_stderr();
    }

    [[nodiscard]] std::ptrdiff_t count_files() const {
        return std::distance(fs::directory_iterator(output_directory.get_path()), {});
    }
};

TEST_F(Recording, Mp4WithOddSizeAndSpecialCharactersInItsNameIsStandardYuv420) {
    const std::string name = "-take:1 \"불꽃\" %d.mp4";
    run_render("wander", {"--from", "1", "--to", "2.5", "--fps", "30", "-o", name});
    const nlohmann::json video = probe_video(output_directory / name);
    EXPECT_EQ(video["frames"], 45);
    EXPECT_EQ(video["seconds"], 1.5);
    EXPECT_EQ(video["r_frame_rate"], "30/1");
    EXPECT_EQ(glm::ivec2(video["width"].get<int>(), video["height"].get<int>()), glm::ivec2(322, 182));
    EXPECT_EQ(video["pix_fmt"], "yuv420p");
    for (const char* tag : {"color_space", "color_primaries", "color_transfer"})
        EXPECT_EQ(video[tag], "bt709");
    EXPECT_EQ(count_files(), 1);

    Process decoder({"ffmpeg", "-v", "error", "-i", "file:" + name, "-frames:v", "1", "-vf",
                     "scale=in_color_matrix=bt709", "first.png"},
                    {}, output_directory.get_path());
    ASSERT_EQ(decoder.wait_for_exit(), 0);
    run_render("wander", {"--at", "1", "-o", "still.png"});
    const Image screenshot = bulkkot::load_image(output_directory / "still.png");
    EXPECT_LT(count_differing_pixels(
                  crop_image(bulkkot::load_image(output_directory / "first.png"), screenshot.get_bounds()),
                  screenshot, 8),
              321 * 181 / 4);
}

TEST_F(Recording, GifHasTheRequestedDurationAtAnyFrameRate) {
    for (const auto& [frame_rate, frame_count] : {std::pair("60", 60), {"30", 40}, {"10", 12}}) {
        run_render("wander", {"--to", "1.2", "--fps", frame_rate, "-o", "out.gif"});
        const nlohmann::json video = probe_video(output_directory / "out.gif");
        EXPECT_EQ(video["frames"], frame_count);
        EXPECT_NEAR(video["seconds"].get<double>(), 1.2, 0.005) << frame_rate;
    }
    EXPECT_EQ(count_files(), 1);
}

TEST_F(Recording, AdjacentRangesEqualOneRender) {
    for (const char* scene : {"fireworks", "hide", SOURCE_DIR "/assets/effects/vortex.toml"}) {
        run_render(scene, {"--from", "1", "--to", "3", "--fps", "7", "-o", "all/%d.png"});
        run_render(scene, {"--from", "1", "--to", "2.1", "--fps", "7", "-o", "parts/%d.png"});
        run_render(scene, {"--from", "2.1", "--to", "3", "--fps", "7", "-o", "parts/%d.png"});
        for (int frame = 7; frame < 21; ++frame) {
            EXPECT_TRUE(bulkkot::load_image(output_directory / std::format("parts/{}.png", frame)) ==
                        bulkkot::load_image(output_directory / std::format("all/{}.png", frame)))
                << scene << frame;
        }
        EXPECT_EQ(std::distance(fs::directory_iterator(output_directory / "parts"), {}), 14);
    }
}

TEST_F(Recording, TheFrameRateMayBeAFraction) {
    run_render("wander", {"--to", "1.001", "--fps", "30000/1001", "-o", "out.mp4"});
    const nlohmann::json stream = probe_video(output_directory / "out.mp4");
    EXPECT_EQ(stream["r_frame_rate"], "30000/1001");
    EXPECT_EQ(stream["frames"], 30);
}

TEST_F(Recording, AGifOfUpTo256ColorsIsExact) {
    const std::string effect = output_directory.create_file(
        "tile.toml",
        "[[emitter]]\nburst = 1\nsize = 16\noffset = [0.5, 0.5]\ntexture = 'tile.png'\nblend = 'alpha'");
    for (const int color_count : {9, 255, 256}) {
        save_png(bulkkot::generate_image({16, 16},
                                         [&](glm::ivec2 position) {
                                             const int index = (position.y * 16 + position.x) % color_count;
                                             return Pixel(index, index / 2, index % 3, 255);
                                         }),
                 output_directory / "tile.png");
        run_render(effect, {"--to", "0.2", "--fps", "10", "-o", "out.gif"});
        run_render(effect, {"--at", "0", "-o", "out.png"});
        EXPECT_EQ(count_differing_pixels(bulkkot::load_image(output_directory / "out.gif"),
                                         bulkkot::load_image(output_directory / "out.png")),
                  0)
            << color_count;
    }
}

TEST_F(Recording, InterruptedVideoIsValidAndKeepsTheExistingFile) {
    const fs::path existing_file = output_directory.create_file("out.gif", "older");
    for (const std::string name : {"out.mp4", "out.gif"}) {
        Process process(get_render_command("wander", {"--to", "9999", "--fps", "50", "-o", name}), {},
                        output_directory.get_path());
        ASSERT_TRUE(wait_until([&] {
            return std::any_of(
                fs::directory_iterator(output_directory.get_path()), {},
                [](const auto& entry) { return entry.path().extension().empty() && entry.file_size() > 0; });
        }));
        process.send_signal(SIGINT);
        EXPECT_EQ(process.wait_for_exit(), 1);
        const nlohmann::json video = probe_video(output_directory / (name == "out.gif" ? "out-2.gif" : name));
        EXPECT_THAT(process.read_stderr(),
                    HasSubstr(std::format("interrupted, with {} of", video["frames"].get<int>())));
        EXPECT_NEAR(video["seconds"].get<double>(), video["frames"].get<int>() / 50.0, 0.002);
    }
    EXPECT_EQ(read_contents(existing_file), "older");
    EXPECT_EQ(count_files(), 3);
}

TEST_F(Recording, FailureIsReportedAndKeepsTheExistingFile) {
    for (const std::string name : {"old.mp4", "old.gif"}) {
        const fs::path existing_file = output_directory.create_file(name, "older");
        // A file size limit simulates a full disk.
        for (const auto& [setting, message] :
             {std::pair("PATH=/nowhere", "need the program ffmpeg"), {"ulimit -f 40", "ffmpeg failed"}}) {
            Arguments command{"sh", "-c", std::format("{}; exec \"$@\"", setting), "sh"};
            for (const std::string& argument : get_render_command("wander", {"--to", "4", "-o", name}))
                command.push_back(argument);
            Process process(command, {"MESA_SHADER_CACHE_DISABLE=true"}, output_directory.get_path());
            EXPECT_EQ(process.wait_for_exit(), 1);
            EXPECT_THAT(process.read_stderr(), testing::AllOf(HasSubstr(name + ": "), HasSubstr(message)));
            EXPECT_EQ(read_contents(existing_file), "older");
        }
    }
    EXPECT_EQ(count_files(), 2);
}

struct RecordingWindow : WindowFixture {
    fs::path video_directory = home_directory / "Videos/Bulkkot";

    [[nodiscard]] fs::path wait_for_saved_file(const std::string& extension) const {
        fs::path file;
        EXPECT_TRUE(wait_until([&] {
            std::error_code error_code;
            for (const fs::path& entry : fs::directory_iterator(video_directory, error_code))
                file = entry.extension() == extension ? entry : file;
            return !file.empty();
        }));
        return file;
    }
};

TEST_F(RecordingWindow, F9RecordsTheSceneAndQuittingFinishesTheFile) {
    open_window({"wander"}, meadow_color);
    press_key("F9");
    ASSERT_TRUE(wait_until([&] { return exists(video_directory); }));
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(wait_for_change(display.capture_screen(scene_area)));
    quit_cleanly();
    const nlohmann::json video = probe_video(wait_for_saved_file(".mp4"));
    EXPECT_EQ(video["width"], 940);
    EXPECT_EQ(video["r_frame_rate"], "60/1");
    EXPECT_GT(video["frames"], 1);
}

TEST_F(RecordingWindow, SavedReplayRendersTheWindowImage) {
    open_window({"ladder", "--set", "ladder.trace_speed=4000"}, ladder_background_color);
    click(find_widget_below("Names*"));
    display.run_xdotool({"type", "Ana,Bo,Cy"});
    const std::vector<glm::ivec2> badges = find_badges(3);
    drag(badges[0], badges[2]);
    reveal_all_players();
    ASSERT_TRUE(wait_for_color({0xFF, 0xFC, 0xF4, 255}));
    const Image window_image = wait_for_static_frame();
    click(find_label("Recording"));
    click(find_label("Save replay"));
    const fs::path replay = wait_for_saved_file(".replay");
    // The typed names are unsaved work.
    quit_and_discard();

    const double seconds = nlohmann::json::parse(read_contents(replay))["ticks"].get<double>() / 120;
    Process render(
        {program_path, "render", replay, "--at", std::to_string(seconds), "--fps", "144", "-o", "end.png"},
        {}, home_directory.get_path());
    ASSERT_EQ(render.wait_for_exit(), 0) << render.read_stderr();
    EXPECT_LT(count_differing_pixels(bulkkot::load_image(home_directory / "end.png"), window_image, 2), 200)
        << "only the cursor marker may differ";
}

TEST_F(RecordingWindow, PausedWindowIsIdleUntilAKeyPress) {
    open_window({"wander"}, meadow_color);
    press_key("space");
    EXPECT_TRUE(wait_until([&] {
        const double before = process->get_cpu_seconds();
        std::this_thread::sleep_for(1s);
        return process->get_cpu_seconds() - before < 0.01;
    }));
    const Image paused = display.capture_screen(scene_area);
    press_key("space");
    EXPECT_TRUE(wait_for_change(paused));
    quit_cleanly();
}

}  // namespace
}  // namespace test
