#include <gmock/gmock.h>

#include <format>
#include <fstream>
#include <print>
#include <sstream>

#include "bulkkot/image/image_file.hpp"
#include "tests/stress/generated_files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/test_character.hpp"

// These tests measure CPU time and peak memory, which depend little on the load of the machine.

namespace test {
namespace {

struct ResourceUsage {
    int status = 0;
    std::string stderr_text{};
    double seconds = 0;
    double megabytes = 0;
};

struct ResourceUsageFixture : testing::Test {
    TemporaryDirectory working_directory;

    ResourceUsageFixture() {
        save_png(bulkkot::Image({8, 8}, bulkkot::Pixel(255)), working_directory / "page.png");
    }

    [[nodiscard]] ResourceUsage measure_command(const Arguments& arguments) const {
        Arguments get_arguments{"time", "--quiet", "--format", "%U %S %M", "--output", "cost", program_path};
        get_arguments.insert(get_arguments.end(), arguments.begin(), arguments.end());
        // An export reads an existing output file, which would add to the measurement.
        for (const char* output : {"out.json", "out.png"}) remove(working_directory / output);
        Process process(get_arguments, {}, working_directory.get_path());
        ResourceUsage usage{process.wait_for_exit(), process.read_stderr()};
        double system_seconds = 0;
        std::istringstream(read_contents(working_directory / "cost")) >> usage.seconds >> system_seconds >>
            usage.megabytes;
        usage.seconds += system_seconds;
        usage.megabytes /= 1000;
        return usage;
    }

    [[nodiscard]] Arguments get_render_arguments(const std::string& name, const std::string& bytes) const {
        return {"render", working_directory.create_file(name, bytes), "--at", "1", "--size", "64x64", "-o",
                "out.png"};
    }
};

struct InputLimits : ResourceUsageFixture {
    void expect_rejection(const Arguments& arguments, const std::string& subject,
                          const std::string& cause) const {
        const ResourceUsage usage = measure_command(arguments);
        std::print("{:5.2f} s {:4.0f} MB  {}: {}\n", usage.seconds, usage.megabytes, subject, cause);
        EXPECT_THAT(usage.status, testing::AnyOf(1, 2));
        EXPECT_THAT(usage.stderr_text, testing::AllOf(testing::HasSubstr(subject), testing::HasSubstr(cause),
                                                      testing::SizeIs(testing::Lt(2000))));
        // The sanitizers add time and memory overhead.
        constexpr double overhead_factor = SANITIZED ? 15 : 1;
        EXPECT_LT(usage.seconds, overhead_factor) << cause;
        EXPECT_LT(usage.megabytes, 200 * overhead_factor) << cause;
    }

    void expect_rejection(const std::string& name, const std::string& bytes, const std::string& cause) const {
        expect_rejection(get_render_arguments(name, bytes), name, cause);
    }
};

TEST_F(InputLimits, ImagesAreRejectedByHeader) {
    expect_rejection("vast.png", create_png_header({60'000, 60'000}), "the image is 60000x60000");
    expect_rejection("broad.png", create_png_header({8193, 8192}), "the area of 8192x8192");
    expect_rejection("vast.gif", create_gif({60'000, 60'000}, 1), "the image is 60000x60000");
    expect_rejection("frames.gif", create_gif({8192, 8192}, 5), "more pixels than the limit");
    expect_rejection("long.gif", create_gif({1, 1}, 100'001), "limit of 100,000 frames");
    resize_file(working_directory.create_file("heavy.png", ""), 300'000'000);
    expect_rejection(Arguments{"sheet", "heavy.png"}, "heavy.png", "over the limit of 268,435,456 bytes");
    for (int i = 0; i < 30; ++i)
        static_cast<void>(
            working_directory.create_file(std::format("photos/{}.png", i), create_png_header({4000, 3000})));
    expect_rejection(Arguments{"sheet", "photos"}, "photos", "more pixels than the limit");
}

TEST_F(InputLimits, SheetsAreRejectedBeforeTheirPagesAreDecoded) {
    expect_rejection("many.json", create_json_atlas(100'001), "limit of 100,000 frames");
    expect_rejection("many.xml", create_xml_atlas(100'001), "limit of 100,000 frames");
    expect_rejection("many.atlas", create_gdx_atlas(100'001), "limit of 100,000 frames");
    expect_rejection("deep.json", std::string(100'000, '['), "nested more than 64 deep");
    const auto create_pages = [](int count) {
        return join_generated(count, [](int) { return "page.png\nrun\nbounds:0,0,1,1\n\n"; });
    };
    expect_rejection("pages.atlas", create_pages(1001), "limit of 1,000 pages");
    static_cast<void>(working_directory.create_file("page.png", create_png_header({8192, 8192})));
    expect_rejection("broad.atlas", create_pages(5), "more pixels than the limit");
}

TEST_F(InputLimits, EffectsAreRejectedBeforeAllocation) {
    const auto create_emitters = [](int count, const char* keys) {
        return join_generated(count, [&](int i) {
            const int previous = i - 1;
            return "[[emitter]]\n" + std::vformat(keys, std::make_format_args(i, previous)) + '\n';
        });
    };
    expect_rejection("rate.toml", "[[emitter]]\nrate = 1e30", "rate cannot be 1e+30");
    expect_rejection("rate.pex", "<a><maxParticles value='1e30'/></a>", "maxParticles is out of range");
    expect_rejection("crowd.toml", "[[emitter]]\nrate = 1e7\nlife = 600", "particles at once");
    expect_rejection("many.toml", create_emitters(50'000, ""), "can have 64 emitters");
    expect_rejection("family.toml",
                     "[[emitter]]\nname = '-1'\n" + create_emitters(4, "name = '{0}'\nparent = '{1}'"),
                     "children can be nested 3 deep");
    expect_rejection("bursts.toml",
                     create_emitters(64, "burst = 1\nbursts = 100000\nburst_gap = 0.001\nlife = 600"),
                     "bursts, loops and pooled births");
    expect_rejection("pools.toml", create_emitters(64, "rate = 1e7\npool = 1\nlife = 0"),
                     "births per second into");
    expect_rejection(
        "trail.toml",
        "[[emitter]]\nname = 'a'\nburst = 1\nlife = 600\n[[emitter]]\nparent = 'a'\nrate = 1e7\nlife = 0.05",
        "births along one trail");
    expect_rejection("bomb.pex",
                     "<a><maxParticles value='1'/><texture data='" + create_gzip_bomb(4096) + "'/></a>",
                     "inflates to over 65 MiB");
    for (int i = 0; i < 6; ++i)
        static_cast<void>(working_directory.create_file(std::format("{}.png", i),
                                                        create_png_header(glm::ivec2(i < 5 ? 4096 : 8192))));
    expect_rejection("texture.toml", "[[emitter]]\ntexture = '5.png'", "4096 a side");
    expect_rejection("textures.toml", create_emitters(5, "texture = '{0}.png'"),
                     "more pixels than the limit");
}

TEST_F(InputLimits, TomlIsRejectedBeforeParsing) {
    const std::string dotted_key = join_generated(
        100'000, [](int) { return "a"; }, ".");
    expect_rejection("deep.toml", "a = " + std::string(100'000, '['), "nest");
    expect_rejection("dotted.toml", dotted_key + " = 1", "nested too deeply");
    expect_rejection("hidden.toml", "b = {c = \"\"\"\n\"\"\", " + dotted_key + " = 1}", "nested too deeply");
    expect_rejection("values.toml", "a = [" + join_generated(3'000'000, [](int) { return "1,"; }) + "]",
                     "limit of 500,000 values");
    expect_rejection("key.toml",
                     "[[emitter]]\n" + std::string(500'000, 'k') + " = [" +
                         join_generated(10'000, [](int) { return "1,"; }) + "]",
                     "an emitter has no key");
    expect_rejection("word.toml", "[[cue]]\nshell = '" + std::string(4'000'000, 'k') + "'", "unknown shell");
}

TEST_F(InputLimits, ShowsNameListsAndReplaysAreRejected) {
    expect_rejection("long.toml", create_show(20'001), "20,000 cues");
    expect_rejection(
        "texts.toml",
        join_generated(1001, [](int i) { return std::format("[[cue]]\ntime = 1\ntext = '{}'\n", i); }),
        "1,000 distinct texts");
    const auto create_show_with_textures = [&](int file_count,
                                               const std::function<std::string(int)>& get_texture_name) {
        return join_generated(file_count, [&](int i) {
            std::ofstream(working_directory / std::format("{}.toml", i))
                << "[[emitter]]\ntexture = '" << get_texture_name(i) << "'";
            return std::format("[[cue]]\ntime = 1\nshell = '{}.toml'\n", i);
        });
    };
    expect_rejection("files.toml", create_show_with_textures(1001, [](int) { return "page.png"; }),
                     "1,000 effect files");
    static_cast<void>(working_directory.create_file("broad.png", create_png_header({8192, 8192})));
    expect_rejection("images.toml",
                     create_show_with_textures(2, [](int i) { return i == 0 ? "page.png" : "broad.png"; }),
                     "more pixels than the limit");
    expect_rejection("self.toml", "[[cue]]\ntime = 1\nshell = 'self.toml'", "cannot include one");
    expect_rejection("class.csv", join_generated(1001, [](int i) { return std::format("p{}\n", i); }),
                     "limit of 1000 entries");
    expect_rejection("town.csv", join_generated(300'000, [](int i) { return std::format("p{}\n", i); }),
                     "limit of");
    expect_rejection("deep.replay", std::string(10'000'000, '['), "nested more than 64 deep");
    expect_rejection("long.replay", create_replay(500'001), "event count exceeds the limit of 500,000");
}

TEST_F(InputLimits, CuesThatAreEachWithinTheLimitsAreRejectedTogether) {
    const auto create_repeating_show = [&](const std::string& emitter) {
        static_cast<void>(working_directory.create_file("shell.toml", "[[emitter]]\n" + emitter));
        return join_generated(
            100, [](int) { return "[[cue]]\ntime = 0\nshell = 'shell.toml'\nduration = 3600\n"; });
    };
    expect_rejection("bursts.toml",
                     create_repeating_show("burst = 1\nbursts = 100000\nburst_gap = 0.001\nlife = 100"),
                     "bursts, loops and pooled births");
    expect_rejection("pools.toml", create_repeating_show("rate = 1e6\npool = 10"),
                     "pooled births per second");
    expect_rejection(
        {"render",
         working_directory.create_file("seek.toml", create_repeating_show("rate = 1000\npool = 1000")),
         "--at", "3000", "-o", "out.png"},
        "seek.toml", "for a seek to replay");
    expect_rejection("dense.toml", create_repeating_show("burst = 2000000\nlife = 2"),
                     "over the particle limit");
}

TEST_F(InputLimits, OptionsAreRejected) {
    expect_rejection({"render", "wander", "--at", "1", "--size", "60000x60000", "-o", "a.png"}, "--size",
                     "to 8192");
    expect_rejection({"render", "wander", "--to", "86400", "--fps", "1000", "-o", "a.mp4"}, "--to",
                     "1 to 1,000,000");
    expect_rejection({"profile", "--count", "1e9", "--diameter", "1000"}, "--count", "at most 100000");
    expect_rejection({"ladder", "p*1e9", "p*1000000000", "--json"}, "p*1000000000", "from 1 to 1000");
}

/// Above the start-up baseline, 10 times the input may cost 10 times as much, plus a margin for noise.
/// A quadratic algorithm would cost 100 times as much.
struct Growth : ResourceUsageFixture {
    void expect_linear(const char* label, int base_count,
                       const std::function<Arguments(int)>& get_arguments) const {
        const ResourceUsage baseline = measure_command(get_arguments(base_count / 30));
        const ResourceUsage small = measure_command(get_arguments(base_count));
        const ResourceUsage large = measure_command(get_arguments(10 * base_count));
        std::print("{:>7} {:<24} {:5.2f} s {:4.0f} MB, and at ten times {:5.2f} s {:4.0f} MB\n", base_count,
                   label, small.seconds, small.megabytes, large.seconds, large.megabytes);
        EXPECT_EQ(baseline.status + small.status + large.status, 0)
            << label << baseline.stderr_text << large.stderr_text;
        EXPECT_LT(large.seconds - baseline.seconds, 20 * std::max(small.seconds - baseline.seconds, 0.08))
            << label;
        EXPECT_LT(large.megabytes - baseline.megabytes,
                  15 * std::max(small.megabytes - baseline.megabytes, 8.0))
            << label;
    }

    [[nodiscard]] Arguments get_export_arguments(const std::string& name, const std::string& bytes) const {
        return {"sheet", working_directory.create_file(name, bytes), "--export", "out.json"};
    }
};

TEST_F(Growth, IsLinearForSheets) {
    expect_linear("frames of JSON", 5000,
                  [&](int count) { return get_export_arguments("a.json", create_json_atlas(count)); });
    expect_linear("frames of XML", 5000,
                  [&](int count) { return get_export_arguments("a.xml", create_xml_atlas(count)); });
    expect_linear("frames of libGDX", 5000,
                  [&](int count) { return get_export_arguments("a.atlas", create_gdx_atlas(count)); });
    expect_linear("frames of GIF", 200, [&](int count) {
        return get_export_arguments("a.gif", create_gif({128, 128}, count));
    });
    expect_linear("frames in a bare image", 200, [&](int count) {
        save_png(create_irregular_sheet(create_run_frames(count), static_cast<int>(std::sqrt(count)), 1),
                 working_directory / "bare.png");
        return Arguments{"sheet", "bare.png", "--export", "out.json"};
    });
    expect_linear("images in a directory", 200, [&](int count) {
        create_directory(working_directory / "frames");
        for (int i = 0; i < count; ++i)
            copy_file(working_directory / "page.png", working_directory / std::format("frames/{}.png", i),
                      std::filesystem::copy_options::skip_existing);
        return Arguments{"sheet", "frames", "--export", "out.json"};
    });
}

TEST_F(Growth, IsLinearForShowsDrawsAndReplays) {
    static_cast<void>(measure_command(get_render_arguments("warms-the-shader-cache.toml", create_show(9))));
    expect_linear("cues", 2000,
                  [&](int count) { return get_render_arguments("a.toml", create_show(count)); });
    expect_linear("cues on one line", 2000, [&](int count) {
        return get_render_arguments("a.toml", "cue = [" + join_generated(count, [](int i) {
                                                  return std::format("{{time = {}, shell = 'peony'}},", i);
                                              }) + "]");
    });
    expect_linear("lines of comment", 100'000, [&](int count) {
        return get_render_arguments("a.toml",
                                    join_generated(count, [](int) { return "# -\n"; }) + create_show(1));
    });
    expect_linear("events of a replay", 20'000,
                  [&](int count) { return get_render_arguments("a.replay", create_replay(count)); });
    // The rung count is proportional to the square of the player count.
    expect_linear("rungs", 25'000, [](int count) {
        return Arguments{"ladder", std::format("p*{:.0f}", 2 * std::sqrt(count)), "--json"};
    });
}

TEST_F(Growth, IsLinearForRenders) {
    const auto get_particle_arguments = [&](int count) {
        return get_render_arguments("a.toml",
                                    std::format("[[emitter]]\nrate = {}\nspeed = [0, 30]\nsize = 2", count));
    };
    static_cast<void>(measure_command(get_particle_arguments(500'000)));
    expect_linear("particles", 500'000, get_particle_arguments);
    expect_linear("frames of a video", 30, [](int count) {
        return Arguments{"render", "wander", "--size", "320x200",
                         "--fps",  "30",     "--to",   std::format("{}", count / 30.0),
                         "-o",     "a.mp4"};
    });
    expect_linear("pixels of an image", 1'000'000, [](int count) {
        return Arguments{"render", "wander", "--size", std::format("{0:.0f}x{0:.0f}", std::sqrt(count)),
                         "--at",   "1",      "-o",     "a.png"};
    });
}

}  // namespace
}  // namespace test
