#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <numbers>
#include <ranges>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "tests/support/hdr_image.hpp"
#include "tests/support/temporary_directory.hpp"

// Renders each emitter key, mostly at a limit of its range, and compares the moments of the image with values
// that are derived by hand from docs/effect-keys.md.

namespace bulkkot {
namespace {

struct ValueCase {
    /// TOML entries, separated by "; ". They override one stationary white disc of 8 px that lives for 1 s.
    std::string_view entries;
    double seconds = 0.5;
    /// The velocity at which the test moves the play.
    glm::vec2 play_velocity{};
    float background = 0;

    // The expected result.
    double count = 1;
    /// The mean color that a particle adds to the background.
    glm::dvec3 color{1};
    /// The mean of the particle positions, relative to the start of the play, and their standard deviation.
    glm::dvec2 position{};
    glm::dvec2 deviation{};
    glm::dvec2 size{8};
    /// In pixels. The default covers the sampling of a disc on the pixel grid.
    double tolerance = 0.1;
};

constexpr double sqrt2 = std::numbers::sqrt2;
constexpr double sqrt3 = std::numbers::sqrt3;
/// Friction acts on the position only after the simulation step of the contact: up to 1/60 s at 100 px/s.
constexpr double friction_tolerance = 1.7;

// clang-format off
constexpr auto value_cases = std::to_array<ValueCase>({
    // The parent `a` moves right at 100 px/s and lives for 0.25 s.
    {.entries = "name = 'b'; parent = 'a'; trigger = 'birth'"},
    {.entries = "parent = 'a'; trigger = 'death'", .position = {25, 0}},
    {.entries = "parent = 'a'; trigger = 'death'; inherit = -1"},

    {.entries = "burst = 0", .count = 0},
    {.entries = "burst = 0; rate = 1e7", .seconds = 1e-4, .count = 1000},
    {.entries = "burst = 0; rate = 1000; life = 0.1", .count = 100},
    {.entries = "burst = 0; rate = 1000; duration = 0.2", .count = 200},
    {.entries = "burst = 0; rate = 1000; pool = 7", .count = 7},
    {.entries = "burst = 0; rate = 200; prewarm = 600", .seconds = 0, .count = 200},
    {.entries = "burst = 3; bursts = 100000; burst_gap = 0.001", .seconds = 0.0095, .count = 30},
    {.entries = "bursts = 2; burst_gap = 600; speed = 40", .seconds = 600.5, .position = {20, 0}},
    {.entries = "delay = 600; speed = 40", .seconds = 599.9, .count = 0},
    {.entries = "delay = 600; speed = 40", .seconds = 600.5, .position = {20, 0}},
    {.entries = "loop = true; duration = 2; speed = 40", .seconds = 4.5, .position = {20, 0}},
    // A particle spawns at the midpoint of each spacing.
    {.entries = "burst = 0; spacing = 20", .play_velocity = {80, 0}, .count = 2, .position = {20, 0}, .deviation = {10, 0}},
    {.entries = "space = 'world'", .play_velocity = {100, 0}},
    {.entries = "space = 'local'", .play_velocity = {100, 0}, .position = {50, 0}},
    {.entries = "inherit = 10", .play_velocity = {10, 0}, .position = {50, 0}},

    {.entries = "offset = [-100000, 30]; speed = 100000; life = 2", .seconds = 1, .position = {0, 30}},
    {.entries = "burst = 500; even = true; shape = 'line'; extent = [60, 30]", .count = 500, .deviation = {60 / sqrt3, 0}},
    {.entries = "burst = 500; even = true; shape = 'line'; extent = [60, 0]; turn = 90", .count = 500, .deviation = {0, 60 / sqrt3}},
    {.entries = "burst = 500; even = true; shape = 'rectangle'; extent = [60, 30]", .count = 500, .deviation = {60 / sqrt3, 30 / sqrt3}, .tolerance = 0.3},
    {.entries = "burst = 500; even = true; shape = 'ring'; extent = [60, 30]", .count = 500, .deviation = {60 / sqrt2, 30 / sqrt2}},
    {.entries = "burst = 500; even = true; shape = 'ring'; extent = [60, 60]; tilt = 60", .count = 500, .deviation = {60 / sqrt2, 30 / sqrt2}},
    {.entries = "burst = 500; even = true; shape = 'ring'; extent = [10, 10]; expand = 100000", .seconds = 5e-4, .count = 500, .deviation = {60 / sqrt2, 60 / sqrt2}},
    {.entries = "burst = 500; even = true; shape = 'disc'; extent = [60, 30]", .count = 500, .deviation = {30, 15}, .tolerance = 0.3},
    {.entries = "burst = 500; even = true; shape = 'sphere'; extent = [60, 60]", .count = 500, .deviation = {60 / sqrt3, 60 / sqrt3}, .tolerance = 0.3},
    {.entries = "burst = 2000; even = true; shape = 'picture'; picture = 'frames.png'; extent = [60, 60]", .count = 2000, .color = {1, 0.5, 0.5}, .deviation = {60 / sqrt3, 30 / sqrt3}, .tolerance = 1},
    {.entries = "burst = 2000; even = true; shape = 'text'; text = '■'; extent = [30, 60]", .count = 2000, .deviation = {30 / sqrt3, 30 / sqrt3}, .tolerance = 1},

    {.entries = "life = -600", .seconds = 0, .count = 0},
    {.entries = "life = 600; speed = 0.1", .seconds = 599, .position = {59.9, 0}},
    {.entries = "life = 600", .seconds = 600.1, .count = 0},
    {.entries = "speed = 100000", .seconds = 5e-4, .position = {50, 0}},
    {.entries = "speed = -100000; direction = 90", .seconds = 5e-4, .position = {0, -50}},
    {.entries = "speed = 80; direction = 99990", .position = {0, -40}},
    {.entries = "gravity = [100000, -100000]", .seconds = 0.03, .position = {45, -45}},
    {.entries = "speed = 200; drag = 2", .position = {100 * (1 - 1 / std::numbers::e), 0}},
    {.entries = "speed = 50000; drag = 1000", .position = {50, 0}},
    {.entries = "drag = 1000; wind = [100000, 0]", .seconds = 0.001, .position = {100 / std::numbers::e, 0}},
    {.entries = "orbit = 100000; orbit_radius = 40", .seconds = 9e-4, .position = {0, 40}},
    {.entries = "orbit_radius = -100000; end_radius = 100000", .seconds = 0.5002, .position = {40, 0}},

    {.entries = "speed = 20; radial = 200", .position = {35, 0}},
    // The acceleration is perpendicular to the offset, which barely rotates.
    {.entries = "offset = [90, 0]; tangential = 40", .position = {90, 5}},
    {.entries = "attractors = [[10000, 0, 200, 10000]]", .position = {25, 0}},
    {.entries = "speed = 100; direction = 90; floor = 20; bounce = 1", .position = {0, -10}},
    {.entries = "speed = 100; boxes = [[20, -9, 30, 9]]; bounce = 0.5", .position = {5, 0}},
    {.entries = "speed = 141.42; direction = 45; floor = 20; bounce = 0; friction = 0", .position = {50, 20}},
    {.entries = "speed = 141.42; direction = 45; floor = 20; bounce = 0; friction = 1", .position = {20, 20}, .tolerance = friction_tolerance},

    {.entries = "size = -4096", .count = 0},
    {.entries = "size = 0; end_size = 4096", .seconds = 1.0 / 256, .size = {16, 16}},
    {.entries = "size = 0.2; size_curve = [[0, 100]]", .size = {20, 20}},
    {.entries = "size_curve = [[0, 1], [1, 3]]", .size = {16, 16}},
    {.entries = "size = 20; aspect = 4", .size = {80, 20}},
    {.entries = "size = 20; aspect = 4; angle = -99990", .size = {20, 80}},
    {.entries = "size = 20; aspect = 4; end_angle = 180", .size = {20, 80}},
    {.entries = "size = 20; aspect = 4; spin = 100000", .seconds = 9e-4, .size = {20, 80}},
    {.entries = "size = 20; aspect = 4; speed = 20; direction = 90; align = true", .position = {0, 10}, .size = {20, 80}},
    {.entries = "size = 20; speed = 4; stretch = 10", .position = {2, 0}, .size = {60, 20}},

    {.entries = "color = [1, 0.5, 0, 0.5]", .color = {0.5, 0.25, 0}},
    {.entries = "color = '#f00'; end_color = '#00f'", .seconds = 0.25, .color = {0.75, 0, 0.25}},
    {.entries = "burst = 4000; color = [[0, 0, 0], [1, 0.5, 0]]; color_mix = 'channels'", .count = 4000, .color = {0.5, 0.25, 0}},
    {.entries = "recolor = true", .color = {0.5, 0.25, 1}},
    {.entries = "color = '#0f0'; hue = -120", .color = {1, 0, 0}},
    {.entries = "gradient = [[0, '#f00'], [1, '#0f0']]", .seconds = 0.25, .color = {0.75, 0.25, 0}},
    {.entries = "alpha_curve = [[0, 1], [1, 0]]", .seconds = 0.25, .color = {0.75, 0.75, 0.75}},
    {.entries = "brightness = 0", .count = 0},
    {.entries = "brightness = 1000; color = [0.001, 0.0005, 0]", .color = {1, 0.5, 0}},
    // The mean of a squared triangle wave is 1/3. A duty of 1/4 also clips it at a quarter of its height.
    {.entries = "burst = 20000; flicker = 1; flicker_rate = 1000", .count = 20000.0 / 3},
    {.entries = "burst = 20000; flicker = 1; flicker_duty = 0.25", .count = 20000 * 0.25 * (0.75 + 0.25 / 3)},

    // The first frame of frames.png is white, and the second is red.
    {.entries = "size = 32; texture = 'frames.png'; frames = [2, 1]", .seconds = 0.4, .size = {32, 32}},
    {.entries = "size = 32; texture = 'frames.png'; frames = [2, 1]", .seconds = 0.6, .color = {1, 0, 0}, .size = {32, 32}},
    {.entries = "size = 32; texture = 'frames.png'; frames = [2, 1]; frame_rate = 1000", .seconds = 0.0015, .color = {1, 0, 0}, .size = {32, 32}},
    {.entries = "burst = 4000; size = 32; texture = 'frames.png'; frames = [2, 1]; random_frame = true", .count = 4000, .color = {1, 0.5, 0.5}, .size = {32, 32}},
    {.entries = "color = [1, 0.5, 0]; blend = 'alpha'", .background = 0.25F, .color = {0.75, 0.25, -0.25}},
    {.entries = "color = [1, 0.5, 0]; blend = 'screen'", .background = 0.25F, .color = {0.75, 0.375, 0}},
    {.entries = "color = [0, 0.5, 1]; blend = 'multiply'", .background = 0.5F, .color = {-0.5, -0.25, 0}},
    {.entries = "color = [0.5, 0.25, 0]; blend = 'subtract'", .background = 0.5F, .color = {-0.5, -0.25, 0}},
    {.entries = "size = 32; texture = 'frames.png'; frames = [2, 1]; color = [1, 0.5, 0]; blend = 'custom'; source_factor = 'target_color'; target_factor = 'source_color'", .seconds = 0, .background = 0.25F, .color = {0.25, 0, -0.25}, .size = {32, 32}},
});
// clang-format on

std::map<std::string, std::string> parse_entries(std::string_view text) {
    std::map<std::string, std::string> entries;
    for (const auto part : std::views::split(text, std::string_view("; "))) {
        const std::string_view entry(part);
        entries.emplace(entry.substr(0, entry.find(' ')), entry);
    }
    return entries;
}

struct EmitterValues : testing::Test {
    test::RenderFixture fixture{test::hdr_image_size, PixelFormat::rgba32f};
    test::TemporaryDirectory directory;

    EmitterValues() {
        Image frames({64, 32}, Pixel(255));
        frames.fill({{32, 0}, {64, 32}}, {255, 0, 0, 255});
        save_png(frames, directory / "frames.png");
    }

    [[nodiscard]] Effect create_effect(const ValueCase& value_case) const {
        auto entries = parse_entries(value_case.entries);
        entries.merge(parse_entries("burst = 1; size = 8; direction = 0"));
        std::string text = "[[emitter]]\n";
        for (const auto& [key, entry] : entries) text += entry + '\n';
        if (entries.contains("parent"))
            text += "[[emitter]]\nname = 'a'\nburst = 1\nsize = 0\nspeed = 100\ndirection = 0\nlife = 0.25";
        return load_effect(directory.create_file("effect.toml", text));
    }

    /// Returns what the particles add to the background.
    test::HdrImage render_case(const ValueCase& value_case) {
        const Duration time = from_seconds(value_case.seconds);
        const glm::vec2 center = test::hdr_image_center;
        ParticleSystem system(create_effect(value_case));
        const PlayId id = system.play(
            {.position = center, .velocity = value_case.play_velocity, .color = glm::vec3(0.5, 0.25, 1)});
        if (value_case.play_velocity != glm::vec2()) {
            system.move(id, center + value_case.play_velocity * static_cast<float>(value_case.seconds));
            system.advance({}, time);
        }
        system.advance(time, time);
        const auto draw_scene = [&](Canvas& canvas) {
            canvas.set_background(Color(glm::vec3(value_case.background), 1));
            canvas.draw(system);
        };
        const DrawStats stats = fixture.draw(draw_scene, time);
        test::HdrImage image{read_float_pixels(fixture.target.get_surface()), stats};
        for (Color& pixel : image.pixels) pixel -= value_case.background;
        return image;
    }

    static void expect_moments(const test::HdrImage& image, const ValueCase& expected) {
        // A textured particle is a uniform square. A soft disc has the weight 1 - r².
        const bool is_square = expected.entries.contains("texture");
        const double area = expected.size.x * expected.size.y * (is_square ? 1 : pi / 8);
        const glm::dvec2 variance = expected.size * expected.size / (is_square ? 12.0 : 24.0);
        const glm::dvec3 sum = image.get_sum() / area;
        // Covers the sampling of a disc, and the sampling error of the random cases.
        const double sum_tolerance = 0.02 * expected.count;
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(sum[channel], expected.count * expected.color[channel], sum_tolerance) << channel;
        if (expected.count == 0) return;

        const glm::dvec2 position = image.get_centroid() - test::hdr_image_center;
        const glm::dvec2 deviation = image.get_standard_deviation();
        const glm::dvec2 expected_deviation = glm::sqrt(expected.deviation * expected.deviation + variance);
        for (int axis = 0; axis < 2; ++axis) {
            EXPECT_NEAR(position[axis], expected.position[axis], expected.tolerance) << axis;
            EXPECT_NEAR(deviation[axis], expected_deviation[axis], expected.tolerance) << axis;
        }
    }
};

TEST_F(EmitterValues, MatchTheReferenceWithInstancing) {
    fixture.renderer.particle_path = ParticlePath::instanced;
    for (const ValueCase& value_case : value_cases) {
        SCOPED_TRACE(std::format("{} at {} s", value_case.entries, value_case.seconds));
        const test::HdrImage image = render_case(value_case);
        EXPECT_EQ(image.stats.instanced_particles, image.stats.live_particles);
        expect_moments(image, value_case);
    }
}

TEST_F(EmitterValues, MatchTheReferenceWithTheSplat) {
    fixture.renderer.particle_path = ParticlePath::splat;
    for (const ValueCase& value_case : value_cases) {
        // The splat draws only small, additive, circular discs, and `end_size` counts toward the size limit.
        const auto has_key = [&](const char* key) { return value_case.entries.contains(key); };
        if (std::ranges::any_of(std::array{"texture", "blend", "aspect", "stretch", "end_size"}, has_key))
            continue;
        SCOPED_TRACE(std::format("{} at {} s", value_case.entries, value_case.seconds));
        const test::HdrImage image = render_case(value_case);
        if (value_case.count > 0) {
            EXPECT_EQ(image.stats.splatted_particles, image.stats.live_particles);
        }
        expect_moments(image, value_case);
    }
}

TEST(EmitterValueCases, CoverEveryKey) {
    // Turbulence has no closed form.
    auto covered_entries = parse_entries("turbulence; turbulence_size");
    for (const ValueCase& value_case : value_cases) covered_entries.merge(parse_entries(value_case.entries));
    for (const EmitterProperty& property : get_emitter_properties())
        EXPECT_TRUE(covered_entries.contains(std::string(property.name))) << property.name;
}

}  // namespace
}  // namespace bulkkot
