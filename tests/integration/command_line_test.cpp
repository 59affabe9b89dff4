#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "bulkkot/image/image_file.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/process.hpp"
#include "tests/support/test_character.hpp"

namespace test {
namespace {

using testing::HasSubstr;

Arguments get_opengl_33_environment() {
    return {"MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=330",
            "MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader"};
}

struct CommandLine : testing::Test {
    TemporaryDirectory working_directory;
    Arguments environment{"XDG_CONFIG_HOME=" + working_directory.get_path().string()};

    /// Runs the program, expects status 0 and no diagnostics, and returns its standard output.
    std::string run_successfully(Arguments arguments) const {
        arguments.insert(arguments.begin(), program_path);
        Process process(arguments, environment, working_directory.get_path());
        EXPECT_EQ(process.wait_for_exit(), 0);
        EXPECT_EQ(process.read_stderr(), "");
        return process.read_stdout();
    }

    void expect_failure(int expected_status, Arguments arguments, const std::string& message) const {
        arguments.insert(arguments.begin(), program_path);
        Process process(arguments, environment, working_directory.get_path());
        EXPECT_EQ(process.wait_for_exit(), expected_status) << message;
        EXPECT_THAT(process.read_stderr(), HasSubstr(message));
        EXPECT_EQ(std::ranges::count(process.read_stderr(), '\n'), 1) << process.read_stderr();
        EXPECT_EQ(process.read_stdout(), "");
    }

    bulkkot::Image render_scene(const std::string& scene, Arguments options = {}) const {
        options.insert(options.begin(),
                       {"render", scene, "--at", "3.5", "--seed", "1", "-o", "new directory/out.png"});
        run_successfully(options);
        return bulkkot::load_image(working_directory / "new directory/out.png");
    }

    nlohmann::json run_profile(Arguments options) const {
        options.insert(options.begin(), {"profile", "--json"});
        return nlohmann::json::parse(run_successfully(options));
    }
};

Arguments get_render_arguments(Arguments options) {
    options.insert(options.begin(), {"render", "wander", "--at", "1", "-o", "out.png"});
    return options;
}

TEST_F(CommandLine, RenderIsIndependentOfTheFrameRate) {
    for (const char* scene : {"fireworks", "wander", "hide", "ladder"}) {
        const bulkkot::Image expected = render_scene(scene);
        EXPECT_EQ(expected.size(), glm::ivec2(1280, 720));
        for (const char* frame_rate : {"30", "60", "144", "240"}) {
            EXPECT_EQ(count_differing_pixels(render_scene(scene, {"--fps", frame_rate}), expected), 0)
                << scene << " at " << frame_rate;
        }
    }
}

TEST_F(CommandLine, OpenGl33DrawsEveryScene) {
    environment = get_opengl_33_environment();
    for (const char* scene : {"fireworks", "wander", "hide", "ladder"}) {
        EXPECT_TRUE(matches_golden(render_scene(scene, {"--size", "480x360"}), scene, opengl_33_tolerance));
    }
    EXPECT_EQ(run_profile({"--count", "200000", "--frames", "1"})["runs"][0]["path"], "instanced");
    expect_failure(1, {"profile", "--path", "splat"}, "needs OpenGL 4.3");
}

TEST_F(CommandLine, SetOverridesTheSettingsFileAndRenderIgnoresSavedSettings) {
    const bulkkot::Image default_image = render_scene("ladder");
    const bulkkot::Image nine_player_image = render_scene("ladder", {"--set", "ladder.players=9"});
    const std::string file = working_directory.create_file("bulkkot/settings.toml", "[ladder]\nplayers = 9");
    EXPECT_GT(count_differing_pixels(nine_player_image, default_image), 0);
    EXPECT_EQ(count_differing_pixels(render_scene("ladder", {"--settings", file}), nine_player_image), 0);
    EXPECT_EQ(count_differing_pixels(
                  render_scene("ladder", {"--set", "ladder.players=6", "--settings", file}), default_image),
              0);
    EXPECT_EQ(count_differing_pixels(render_scene("ladder"), default_image), 0);
}

TEST_F(CommandLine, WanderUsesACustomSheetAndNeverOverwritesIt) {
    constexpr bulkkot::Pixel magenta{255, 0, 255, 255};
    save_png(bulkkot::Image({16, 16}, magenta), working_directory / "out.png");
    EXPECT_EQ(count_pixels(render_scene("wander", {"--set", "wander.sheet=out.png"}), magenta), 128 * 128);
    expect_failure(2, get_render_arguments({"--set", "wander.sheet=out.png"}),
                   "this is the file that wander.sheet reads");
    EXPECT_EQ(bulkkot::load_image(working_directory / "out.png").size(), glm::ivec2(16, 16));
}

TEST_F(CommandLine, SheetDescribesSlicesAndExports) {
    const std::vector<bulkkot::Image> frames = create_run_frames(6);
    save_png(create_grid_sheet(frames, 4), working_directory / "hero.png");
    EXPECT_THAT(run_successfully({"sheet", "hero.png", "--export", "out/clean.json"}),
                HasSubstr("6 frames of 48x48"));
    const nlohmann::json sheet =
        nlohmann::json::parse(run_successfully({"sheet", "out/clean.json", "--json", "--frames", "frames"}));
    EXPECT_EQ(sheet["frames"][5]["name"], "hero 5");
    EXPECT_EQ(sheet["frames"][5]["size"], nlohmann::json({48, 48}));
    EXPECT_EQ(sheet["clips"][2],
              nlohmann::json::parse(R"({"name": "row 2", "frames": [4, 5], "durations_ms": [100, 100]})"));
    EXPECT_TRUE(bulkkot::load_image(working_directory / "frames/0005.png") == frames[5]);
    EXPECT_THAT(run_successfully({"sheet", "hero.png", "--grid", "4X2"}), HasSubstr("8 frames"));
    EXPECT_EQ(render_scene("frames").size(), glm::ivec2(1280, 720));

    run_successfully({"sheet", "hero.png", "--grid", "2x2", "--frames", "frames"});
    save_png(bulkkot::Image({5, 5}), working_directory / "frames/0003.png");
    expect_failure(1, {"sheet", "hero.png", "--frames", "frames"},
                   "0003.png: the sheet's image would replace");
    expect_failure(2, {"sheet", "frames", "--frames", "frames/."},
                   "0000.png: this is the file that the sheet reads");
    expect_failure(2, {"sheet", "hero.png", "--export", "hero.json"},
                   "hero.png: this is the file that the sheet reads");
    expect_failure(2, {"sheet", "out/clean.json", "--grid", "2x2"}, "defines its own frames");
    expect_failure(2, {"sheet", "hero.png", "--grid", "0x2"}, "--grid cannot be '0x2'");
    expect_failure(1, {"sheet", "gone.json"}, "gone.json: cannot read it");
}

TEST_F(CommandLine, LadderPrintsADrawWithNoDisplay) {
    EXPECT_EQ(
        nlohmann::json::parse(
            run_successfully({"ladder", "Ana", "render", "--results", "coffee", "--seed", "7", "--json"})),
        nlohmann::json::parse(
            R"({"seed": "7", "players": ["Ana", "render"], "results": ["coffee", "pass"], "rungs": [[0,0],[1,0]],
                  "assignments": [{"player": "Ana", "column": 0, "result": "coffee"}, {"player": "render", "column": 1, "result": "pass"}]})"));
    const std::string names = working_directory.create_file("names.txt", "\xBA\xD2\xB2\xC9\nBo");
    EXPECT_EQ(nlohmann::json::parse(run_successfully({"ladder", "p*1000", "--json"}))["seed"]
                  .get<std::string>()
                  .size(),
              32U);
    EXPECT_GT(
        count_differing_pixels(render_scene("ladder", {"Ana", "Bo"}), render_scene("ladder", {"Ana", "Cy"})),
        0);

    expect_failure(1, {"ladder", "--names", names, "--json"}, "--encoding cp949");
    expect_failure(2, {"ladder", "--names", names, "--encoding", "klingon"},
                   "there is no encoding 'klingon'");
    expect_failure(2, {"ladder", "Ana", "--json"}, "2 to 1000 players, not 1");
    expect_failure(2, {"ladder", "Ana", "Bo", "--results", "x*3", "--csv"}, "3 results for 2 players");
    expect_failure(2, get_render_arguments({"Ana", "Bo"}), "names and results are for the ladder");
}

TEST_F(CommandLine, EffectsImportsAndShowsMatchOnOpenGl33) {
    for (const char* file : {"/tests/data/samples/effect-v1.toml", "/tests/data/samples/spark.plist",
                             "/assets/effects/fountain.toml", "/assets/shows/new-year.toml"}) {
        environment.clear();
        const bulkkot::Image expected = render_scene(SOURCE_DIR + std::string(file), {"--size", "400x400"});
        EXPECT_GT(count_differing_pixels(expected, bulkkot::Image({400, 400}, {0, 0, 0, 255}), 20), 100)
            << file;
        environment = get_opengl_33_environment();
        EXPECT_LT(count_differing_pixels(render_scene(SOURCE_DIR + std::string(file), {"--size", "400x400"}),
                                         expected, 12),
                  40)
            << file;
    }
}

TEST_F(CommandLine, BakedSheetIsTransparentAndMatchesTheEffect) {
    const std::string effect = working_directory.create_file(
        "puff.toml",
        "[[emitter]]\nburst = 30\nspeed = [0, 40]\nsize = 14\ncolor = '#ff8020'\noffset = [30, 0]\n"
        "[[emitter]]\nburst = 1\nsize = 20\ncolor = '#000'\nblend = 'alpha'\noffset = [-40, 0]");
    EXPECT_THAT(run_successfully({"render", effect, "-o", "out/sheet.json", "--seed", "1", "--fps", "30",
                                  "--size", "160x100"}),
                HasSubstr("30 frames of 160x100"));
    const nlohmann::json sheet = nlohmann::json::parse(read_contents(working_directory / "out/sheet.json"));
    int milliseconds = 0;
    for (const nlohmann::json& frame : sheet["frames"]) milliseconds += frame["duration"].get<int>();
    EXPECT_EQ(milliseconds, 1000);
    EXPECT_EQ(sheet["meta"]["frameTags"][0]["to"], 29);

    const glm::ivec2 origin(sheet["frames"][15]["frame"]["x"].get<int>(),
                            sheet["frames"][15]["frame"]["y"].get<int>());
    const bulkkot::Image page =
        bulkkot::load_image(working_directory / "out" / sheet["meta"]["image"].get<std::string>());
    bulkkot::Image frame = premultiply_alpha(crop_image(page, {origin, origin + glm::ivec2(160, 100)}));
    EXPECT_EQ((frame[{0, 0}].a), 0);
    EXPECT_GT((frame[{40, 50}].a), 250) << "black smoke is opaque";
    for (bulkkot::Pixel& pixel : frame.get_pixels()) pixel.a = 255;
    run_successfully({"render", effect, "-o", "half.png", "--seed", "1", "--at", "0.5", "--size", "160x100"});
    EXPECT_EQ(count_differing_pixels(frame, bulkkot::load_image(working_directory / "half.png"), 8), 0)
        << "the two particle paths round differently";

    run_successfully({"render", effect, "-o", "fitted.json", "--to", "0.1"});
    const int width = nlohmann::json::parse(
        read_contents(working_directory / "fitted.json"))["frames"][0]["sourceSize"]["w"];
    EXPECT_THAT(width, testing::AllOf(testing::Ge(90), testing::Le(140)));
}

TEST_F(CommandLine, AutoSizedBakeKeepsSmallParticles) {
    const std::string effect = working_directory.create_file(
        "spark.toml", "[[emitter]]\nburst = 1\nsize = 2\nspeed = 300\ndirection = 20");
    run_successfully({"render", effect, "-o", "sheet.json", "--fps", "10"});
    const bulkkot::Image page = bulkkot::load_image(working_directory / "sheet.png");
    const nlohmann::json sheet = nlohmann::json::parse(read_contents(working_directory / "sheet.json"));
    for (const nlohmann::json& frame : sheet["frames"]) {
        const glm::ivec2 origin(frame["frame"]["x"].get<int>(), frame["frame"]["y"].get<int>());
        const glm::ivec2 size(frame["frame"]["w"].get<int>(), frame["frame"]["h"].get<int>());
        EXPECT_LT(count_pixels(crop_image(page, {origin, origin + size}), {}), size.x * size.y);
    }
}

TEST_F(CommandLine, BakeNeverOverwritesItsTextureAndRejectsInvalidOptions) {
    save_png(bulkkot::Image({4, 4}, bulkkot::Pixel(255)), working_directory / "fire.png");
    const std::string effect =
        working_directory.create_file("fire.toml", "[[emitter]]\nrate = 9\ntexture = 'fire.png'");
    for (const char* seed : {"1", "2"})
        EXPECT_THAT(run_successfully({"render", effect, "-o", "fire.json", "--seed", seed}),
                    HasSubstr("in fire.page1.png"));
    EXPECT_THAT(run_successfully({"sheet", "fire.json"}), HasSubstr("120 frames"));
    save_png(bulkkot::Image({5, 5}), working_directory / "fire.page1.png");
    expect_failure(1, {"render", effect, "-o", "fire.json"},
                   "fire.page1.png: the sheet's image would replace");
    expect_failure(2, {"render", effect, "-o", "fire.png", "--at", "1"}, "the scene reads");
    expect_failure(2, {"render", "fireworks", "-o", "a.json"}, "only an effect");
    expect_failure(2, {"render", effect, "-o", "a.png"}, "--at is required");
    expect_failure(1, {"render", effect, "-o", "a.json", "--to", "9999"}, "and the limit is 4096");
    expect_failure(1, {"render", effect, "-o", "a.json", "--size", "4000x4000"}, "do not fit");
    expect_failure(1, {"render", "gone.pex", "-o", "a.png", "--at", "1"}, "gone.pex: cannot read it");
    expect_failure(1, {"render", "notes.txt", "-o", "a.json"}, "notes.txt: cannot read it");
    EXPECT_EQ(bulkkot::load_image(working_directory / "fire.png").size(), glm::ivec2(4));
}

TEST_F(CommandLine, ProfilesSteppedAndBlendedParticles) {
    EXPECT_EQ(run_profile({"--workload", "swirl", "--count", "300000", "--frames", "1"})["runs"][0]["path"],
              "splat");
    EXPECT_EQ(run_profile({"--workload", "smoke", "--count", "500", "--frames", "1"})["runs"][0]["diameter"],
              32);
}

TEST_F(CommandLine, ProfilesEffectsTilesAndLabels) {
    const auto run_workload = [&](const char* workload, const char* count) {
        return run_profile(
            {"--workload", workload, "--count", count, "--frames", "1", "--shot", "shot.png"})["runs"][0];
    };
    EXPECT_NEAR(run_workload("effects", "50")["particles"].get<double>(), 5000, 100);
    EXPECT_EQ(run_workload("labels", "100")["sprites"], 500);
    run_workload("tiles", "3");
    EXPECT_EQ(count_pixels(bulkkot::load_image(working_directory / "shot.png"), {0, 0, 0, 255}), 0);
    expect_failure(2, {"profile", "--workload", "tiles", "--diameter", "1"}, "Give 2 or more");
}

TEST_F(CommandLine, EveryWorkloadIsVisibleInASmallFrame) {
    for (const char* workload : {"sparks", "swirl", "smoke", "sprites", "effects", "tiles", "labels"}) {
        run_profile({"--workload", workload, "--count", "500", "--size", "160x90", "--frames", "9", "--shot",
                     "shot.png"});
        EXPECT_LT(count_pixels(bulkkot::load_image(working_directory / "shot.png"), {0, 0, 0, 255}),
                  160 * 90 - 200)
            << workload;
    }
}

TEST_F(CommandLine, EnvironmentVariableForcesOpenGl33) {
    environment = {"BULKKOT_OPENGL_VERSION=3.3"};
    EXPECT_EQ(run_profile({"--count", "200000", "--frames", "1"})["runs"][0]["path"], "instanced");
    environment = {"BULKKOT_OPENGL_VERSION=5"};
    expect_failure(1, {"profile", "--count", "1"}, "Set it to 3.3 or 4.3");
}

TEST_F(CommandLine, EffectKeyReferenceIsUpToDate) {
    EXPECT_EQ(run_successfully({"effect-keys"}), read_contents(SOURCE_DIR "/docs/effect-keys.md"));
}

TEST_F(CommandLine, UsageErrorPrintsOneLineAndExitsWith2) {
    expect_failure(2, {"wonder"}, "Did you mean wander?");
    expect_failure(2, {"rendr"}, "Did you mean render?");
    expect_failure(2, {"--settings", ""}, "--settings is empty");
    expect_failure(2, {"--sede", "1"}, "--sede");
    expect_failure(2, {"--set", "wander.cuont=5"}, "Did you mean wander.count?");
    expect_failure(2, {"--seed", "1", "render", "wander", "--at", "1", "-o", "x.png"},
                   "--seed must come after the command");
    expect_failure(2, get_render_arguments({"--set", "wander.count=1000000"}), "from 1 to 100,000");
    for (const std::string frame_rate :
         {"0", "1/0", "0/0", "1/2", "-30/-1", "30/", "/30", "60/2/1", "2002/2"})
        expect_failure(2, get_render_arguments({"--fps=" + frame_rate}),
                       "--fps cannot be '" + frame_rate + "'");
    for (const char* size : {"0x0", "99999x10", "800", "-5x600", "axb", "800.5x600"}) {
        expect_failure(2, get_render_arguments({"--size", size}), "--size cannot be");
    }
    for (const char* time : {"-1", "nan", "1e30"}) {
        expect_failure(2, {"render", "wander", "-o", "x.png", "--at", time}, "--at cannot be");
    }
    expect_failure(2, {"render", "wander", "--at", "1", "-o", "x.txt"}, "ends in .png");
    expect_failure(2, {"render", "wander", "-o", "a.mp4"}, "--to is required");
    expect_failure(2, {"render", "wander", "--to", "1", "-o", "a.png"}, "frames/%04d.png");
    expect_failure(2, {"render", "wander", "--at", "1"}, "--output is required");
    expect_failure(2, {"profile", "--count", "1e12"}, "--count cannot be '1e12'");
    expect_failure(2, {"profile", "--workload", "sprites", "--count", "1e8"}, "at most 10000000");
    expect_failure(2, {"profile", "--workload", "rain"}, "--workload");
    expect_failure(2, {"profile", "--path", "splat", "--diameter", "64"}, "up to 32 px");
    EXPECT_TRUE(is_empty(working_directory.get_path()));
}

TEST_F(CommandLine, InvalidFilePrintsOneLineAndExitsWith1) {
    expect_failure(1, get_render_arguments({"--settings", "gone.toml"}), "gone.toml: cannot read it");
    expect_failure(1,
                   get_render_arguments({"--settings", working_directory.create_file("bad.toml", "\x89PNG")}),
                   "bad.toml:1: ");
    expect_failure(1, get_render_arguments({"--set", "wander.sheet=gone.png"}), "gone.png: cannot read it");
    expect_failure(1, get_render_arguments({"--set", "wander.sheet=bad.toml"}),
                   "bad.toml: this PNG is damaged");
    expect_failure(1, {"render", "wander", "--at", "0", "-o", "bad.toml/x.png"}, "x.png: cannot write it");
    const std::string stale = working_directory.create_file("stale.toml", "wander.sheet = 'gone.png'");
    expect_failure(1, get_render_arguments({"--settings", stale}),
                   "wander.sheet: " + (working_directory / "gone.png").string());
    expect_failure(1, get_render_arguments({"--settings", stale}), "The settings came from " + stale);
    EXPECT_FALSE(exists(working_directory / "out.png"));
}

TEST_F(CommandLine, MissingDisplaySuggestsRender) {
    expect_failure(1, {}, "use `render`");
}

TEST_F(CommandLine, UnsupportedOpenGlVersionIsReported) {
    environment = {"MESA_GL_VERSION_OVERRIDE=3.1"};
    expect_failure(1, get_render_arguments({}), "OpenGL 3.3 or later is needed");
}

TEST_F(CommandLine, EveryCommandHasHelpWithAnExample) {
    EXPECT_THAT(run_successfully({"--help"}), HasSubstr("Example:\n  bulkkot wander"));
    for (const std::string command : {"render", "profile", "parameters"}) {
        EXPECT_THAT(run_successfully({command, "--help"}), HasSubstr("Example:\n  bulkkot " + command));
    }
}

TEST_F(CommandLine, ParameterReferenceIsUpToDate) {
    EXPECT_EQ(run_successfully({"parameters"}), read_contents(SOURCE_DIR "/docs/parameters.md"))
        << "Run: build/bulkkot parameters > docs/parameters.md";
}

TEST_F(CommandLine, ProfileReportsItsConfiguration) {
    const nlohmann::json report = run_profile({"--count", "300001", "--frames", "3"});
    EXPECT_NE(report.at("renderer"), "");
    const nlohmann::json run = report.at("runs").at(0);
    EXPECT_GT(run.at("median_ms"), 0);
    EXPECT_GE(run.at("p99_ms"), run.at("median_ms"));
    const nlohmann::json expected_fields = nlohmann::json::parse(
        R"({"count":300001,"diameter":2,"frames":3,"path":"splat","workload":"sparks"})");
    for (const auto& item : expected_fields.items()) EXPECT_EQ(run.at(item.key()), item.value());
}

TEST_F(CommandLine, ProfileTakesASceneOrAnEffectAndExportsCsvAndATrace) {
    EXPECT_THAT(
        run_successfully({"profile", "wander", "--set", "wander.count=500", "--frames", "2", "--csv",
                          "--trace", "trace.json"}),
        testing::ContainsRegex("^workload,count,diameter,path,frames,median_ms,.*\nwander,1,,instanced,2,"));
    const nlohmann::json events =
        nlohmann::json::parse(read_contents(working_directory / "trace.json")).at("traceEvents");
    for (const char* name : {"frame", "update", "crowd", "sprites"})
        EXPECT_EQ(std::ranges::count_if(
                      events, [&](const auto& event) { return event["name"] == name && event["ph"] == "X"; }),
                  2)
            << name;

    const std::string effect =
        working_directory.create_file("puff.toml", "[[emitter]]\nburst = 100\nlife = 1");
    EXPECT_NEAR(run_profile({effect, "--count", "30", "--frames", "1"})["runs"][0]["particles"].get<double>(),
                3000, 100);
}

TEST_F(CommandLine, SparksWorkloadMatchesItsDefinition) {
    // The count is one burst of 2000 and one of 1000, whose ages at t = 2.5 s are 1 s and 0 s. The last frame
    // is 1/60 s earlier, just before the second burst expires. A 4 px disc sums to 2 pi times its color.
    run_profile({"--count", "3000", "--diameter", "4", "--frames", "30", "--shot", "shot.png"});
    double blue_sum = 0;
    const bulkkot::Image screenshot = bulkkot::load_image(working_directory / "shot.png");
    for (const bulkkot::Pixel pixel : screenshot.get_pixels()) blue_sum += pixel.b / 255.0;
    const double opacity_sum = 2000 * (1 - (1 - 1.0 / 60) / 2) + 1000 * (1.0 / 120);
    EXPECT_NEAR(blue_sum, opacity_sum * 0.3 * 0.25 * 2 * bulkkot::pi, 10);
}

TEST_F(CommandLine, SpritesWorkloadMatchesItsDefinition) {
    run_profile({"--workload", "sprites", "--count", "1", "--frames", "1", "--shot", "shot.png"});
    // Sprite 1 starts at (1425.2, 597.2), and in 2 s moves by (94.4, -68.6).
    const bulkkot::Image sprite_image =
        crop_image(bulkkot::load_image(working_directory / "shot.png"), {{1520, 529}, {1552, 561}});
    EXPECT_EQ(count_pixels(sprite_image, {101, 165, 123, 255}), 812);
}

TEST_F(CommandLine, ProfileWithNoCountFindsTheLimit) {
    const nlohmann::json report = run_profile({"--workload", "sprites", "--frames", "1"});
    int max_count = 0;
    for (const nlohmann::json& run : report.at("runs"))
        max_count = run["median_ms"] <= 16.667 ? run["count"].get<int>() : max_count;
    EXPECT_GE(report["runs"].size(), 4U);
    EXPECT_EQ(report.at("count_at_60_fps"), max_count);
    EXPECT_LE(report.at("limits").at(0).at("count_at_144_fps"), max_count);
}

TEST_F(CommandLine, RenderIgnoresTheSparkLimit) {
    const bulkkot::Image expected = render_scene("fireworks", {"--size", "160x90"});
    EXPECT_TRUE(render_scene("fireworks", {"--size", "160x90", "--set", "fireworks.spark_limit=10000"}) ==
                expected);
    const auto render_replay = [&](const std::string& spark_limit) {
        const std::string replay = working_directory.create_file(
            "run.replay",
            R"({"version": 1, "scene": "fireworks", "seed": "1", "size": [160, 90], "ticks": 120,)"
            R"("events": [], "settings": {"fireworks.spark_limit": ")" +
                spark_limit + R"("}})");
        run_successfully({"render", replay, "--at", "1", "-o", "replay.png"});
        return bulkkot::load_image(working_directory / "replay.png");
    };
    EXPECT_TRUE(render_replay("10000") == render_replay("5000000"));
}

TEST_F(CommandLine, RenderRejectsAFrameOverTheParticleLimitAndWritesNothing) {
    const std::string effect =
        working_directory.create_file("dense.toml", "[[emitter]]\nburst = 1000000\nsize = 500\ndelay = 1");
    const std::string message = "dense.toml: the frame at 1 s is over the particle limit";
    expect_failure(1, {"render", effect, "--at", "1", "-o", "out/a.png"}, message);
    for (const char* output : {"out/%d.png", "out/a.mp4", "out/a.json"})
        expect_failure(1, {"render", effect, "-o", output}, message);
    EXPECT_FALSE(exists(working_directory / "out"));
}

}  // namespace
}  // namespace test
