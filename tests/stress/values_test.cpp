#include <gmock/gmock.h>

#include <format>
#include <set>

#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "game/game.hpp"
#include "runtime/scene_manager.hpp"
#include "tests/stress/property_values.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/hdr_image.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

/// Returns an effect of a few particles for which `property` is relevant.
Effect create_effect_using(const EmitterProperty& property) {
    Emitter emitter{.name = "tested",
                    .rate = 40,
                    .burst = 4,
                    .shape = Shape::disc,
                    .extent = {9, 9},
                    .life = {0.3F},
                    .speed = {20, 40},
                    .drag = 1,
                    .color = {Color(0.9F)}};
    emitter.picture = {std::make_shared<const Image>(Image({64, 64}, Pixel(255)))};
    emitter.text = "A";
    const std::vector<std::function<void()>> enablers{[&] { emitter.bursts = 2; },
                                                      [&] { emitter.flicker = 0.5F; },
                                                      [&] { emitter.texture = emitter.picture; },
                                                      [&] {
                                                          emitter.frames = {2, 2};
                                                      },
                                                      [&] { emitter.blend = Blend::custom; }};
    if (property.group == "Stepped forces") {
        emitter.turbulence = 50;
        emitter.floor = 30;
    }
    if (property.name == "pool") emitter.burst = 0;
    if (property.name == "trigger") {
        emitter.parent = "first";
        return {{emitter, {.name = "first", .burst = 1, .life = {0.1F}, .size = {0}}}};
    }
    for (std::size_t i = 0; property.is_relevant != nullptr && !property.is_relevant(emitter); ++i)
        enablers.at(i)();
    return {{emitter}};
}

/// Returns whether `key` = `value` makes the particles of `create_effect_using` invisible.
bool is_invisible(std::string_view key, double value) {
    const std::set<std::string_view> invisible_at_zero{"life",     "size",        "size_curve", "color",
                                                       "gradient", "alpha_curve", "brightness"};
    const std::set<std::string_view> out_of_view{"delay", "extent", "offset", "orbit_radius"};
    return (value <= 0 && invisible_at_zero.contains(key)) || (value != 0 && out_of_view.contains(key)) ||
           (key == "floor" && value < 0) ||
           (key == "source_factor" && (value == 0 || value == 3 || value == 6));
}

struct Values : testing::Test {
    test::RenderFixture fixture{test::hdr_image_size, PixelFormat::rgba32f};

    /// Renders the first 200 ms of `effect`, expects finite pixels, and returns the largest sum of
    /// differences from the background. The splat falls back to instancing for what it does not support.
    double measure_visibility(const Effect& effect) {
        double max_sum = 0;
        for (const ParticlePath path : {ParticlePath::instanced, ParticlePath::splat}) {
            fixture.renderer.particle_path = path;
            ParticleSystem system(effect);
            system.play({.position = test::hdr_image_center, .velocity = {5, 0}, .color = glm::vec3(1)});
            for (const Duration time : {from_seconds(1e-4), Duration(20ms), Duration(200ms)}) {
                system.advance(time, time);
                fixture.draw(
                    [&](Canvas& canvas) {
                        canvas.set_background(Color(0.25F));
                        canvas.set_particle_limit({.particles = 2e4, .work = 2e6});
                        canvas.draw(system);
                    },
                    time);
                double sum = 0;
                for (const Color& pixel : read_float_pixels(fixture.target.get_surface()))
                    sum += std::abs(pixel.r + pixel.g + pixel.b - 0.75F);
                EXPECT_TRUE(std::isfinite(sum));
                max_sum = std::max(max_sum, sum);
            }
        }
        return max_sum;
    }
};

// emitter_values_test.cpp checks the rendered values; this covers both limits of every key.
TEST_F(Values, EveryEmitterKeyRendersFinitePixelsAtItsLimitsAndAtZero) {
    for (const EmitterProperty& property : get_emitter_properties()) {
        for (const double value : test::get_limit_values(property)) {
            SCOPED_TRACE(std::format("{} = {}", property.name, value));
            Effect effect = create_effect_using(property);
            Emitter& emitter = effect.emitters.front();
            test::fill_property(property, emitter, [&] { return value; });
            if (emitter.is_child() && emitter.trigger == Trigger::path) emitter.burst = 0;
            if (emitter.is_child() && emitter.trigger != Trigger::path) emitter.rate = 0;
            EXPECT_TRUE(measure_visibility(effect) > 0 || is_invisible(property.name, value));
        }
    }
}

TEST_F(Values, CombinedLimitsAreRejectedOrRenderFiniteValues) {
    Random random("extremes");
    int rendered_count = 0;
    for (int attempt = 0; attempt < 30; ++attempt) {
        Effect effect = create_effect_using(get_emitter_properties().front());
        std::string changes;
        for (int change = 0; change < 5; ++change) {
            const EmitterProperty& property =
                get_emitter_properties()[random.next_below(get_emitter_properties().size())];
            const std::vector<double> values = test::get_limit_values(property);
            if (!values.empty())
                test::fill_property(property, effect.emitters.front(),
                                    [&] { return values[random.next_below(values.size())]; });
            changes += std::format("{} ", property.name);
        }
        SCOPED_TRACE(changes);
        try {
            validate(effect);
        } catch (const Error&) {
            continue;
        }
        measure_visibility(effect);
        ++rendered_count;
    }
    EXPECT_GT(rendered_count, 15);
}

TEST_F(Values, FrameOverTheFillBudgetIsThinned) {
    const Emitter one{.name = "one", .burst = 1, .size = {0}};
    for (const Effect& effect :
         {Effect{{{.burst = 10'000'000, .size = {4096}}}},
          Effect{{{.burst = 100'000, .speed = {100}, .size = {2}, .stretch = 10}}},
          Effect{{one, {.parent = "one", .trigger = Trigger::birth, .burst = 1'000'000, .size = {4096}}}}}) {
        ParticleSystem system = test::create_particle_system(effect.emitters);
        system.advance(100ms, 100ms);
        Canvas canvas(fixture.assets, {.size = test::hdr_image_size, .time = 100ms, .most_work = 1e6});
        canvas.draw(system);
        const DrawStats stats = fixture.renderer.draw(canvas.finish(), fixture.target.get_surface());
        EXPECT_TRUE(stats.thinned);
        EXPECT_THAT(stats.live_particles, testing::AllOf(testing::Gt(0), testing::Lt(2000)));
    }
}

TEST_F(Values, SteppedParticlesOverTheDriverLimitAreRejected) {
    Device device = fixture.context.get_device();
    device.max_buffer_vectors = 1000;
    fixture.renderer = Renderer(device);
    ParticleSystem system = test::create_particle_system({{.burst = 5000, .radial = {1}}});
    EXPECT_THAT([&] { test::render_particles(fixture, system, 0s); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("at most 1,000 stepped particles")));
}

/// Returns the choices of `parameter`, or its minimum and maximum.
std::vector<std::string> get_limit_values(const Parameter& parameter) {
    if (!parameter.info.choices.empty()) return parameter.info.choices;
    if (std::holds_alternative<std::filesystem::path>(parameter.value)) return {""};
    if (std::holds_alternative<std::string>(parameter.value))
        return {"", std::string(static_cast<std::size_t>(parameter.info.max), 'W')};
    return {bulkkot::format_number(parameter.info.min), bulkkot::format_number(parameter.info.max)};
}

TEST_F(Values, ScenesRenderWithAllParametersAtALimit) {
    Game game = game::create_game();
    SceneManager scenes(game, {.seed = "1", .size = test::hdr_image_size}, true);
    for (std::size_t scene = 0; scene < game.scenes.size(); ++scene) {
        for (const bool use_minimum : {true, false}) {
            scenes.activate(scene);
            scenes.change_parameters([&](Parameters& parameters) {
                parameters.reset();
                for (Parameter& parameter : parameters) {
                    // No limit value of `clip` names a clip of the fox.
                    if (parameter.group == scenes.get_entry().name && parameter.name != "clip")
                        parameter.assign(use_minimum ? get_limit_values(parameter).front()
                                                     : get_limit_values(parameter).back());
                }
            });
            scenes.restart("1");
            scenes.get_loop().max_fill_cost = 2e6;
            scenes.get_loop().click(test::hdr_image_center);
            scenes.get_loop().run_until(50ms, 60);
            fixture.renderer.draw(scenes.draw(), fixture.target.get_surface());
            const test::HdrImage hdr_image{read_float_pixels(fixture.target.get_surface())};
            EXPECT_TRUE(std::isfinite(hdr_image.get_sum().r + hdr_image.get_sum().g + hdr_image.get_sum().b))
                << scenes.get_entry().name;
            const Image image = fixture.read_pixels();
            EXPECT_GT(test::count_differing_pixels(image, Image(image.size(), image[{0, 0}])), 100)
                << scenes.get_entry().name;
        }
    }
}

}  // namespace
}  // namespace bulkkot
