#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "bulkkot/core/strings.hpp"
#include "game/fireworks/show.hpp"
#include "particles/particle_bounds.hpp"
#include "particles/particle_system_state.hpp"
#include "tests/support/temporary_directory.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Duration;
using testing::AllOf;
using testing::HasSubstr;

constexpr glm::vec2 sky_size{1280, 720};

struct Fireworks : testing::Test {
    bulkkot::Parameters parameters;
    FireworksTuning tuning{parameters.group("fireworks")};
    Duration now{};

    void run_for(
        Show& show, Duration length, const std::function<void()>& on_tick = [] {}) {
        for (const Duration end = now + length; now < end; now += bulkkot::tick_length) {
            show.update(now, sky_size);
            on_tick();
        }
    }

    static std::vector<bulkkot::Play> get_plays(const Show& show, const std::string& shell = "") {
        std::vector<bulkkot::Play> plays;
        for (const auto& [key, system] : show.get_sky().get_systems()) {
            if (shell.empty() ? key.first == "rocket" : key.first != shell) continue;
            for (const auto& playing : bulkkot::ParticleSystemState::get(system).plays)
                plays.push_back(playing.play);
        }
        return plays;
    }
};

TEST_F(Fireworks, ActHasOneShellPerBeatEveryShellTypeAndAFinale) {
    for (const std::int64_t act_index : {0, 1, 54'321}) {
        const std::vector<Launch> act = generate_act("1", act_index);
        EXPECT_EQ(act.size(), std::size_t{beats_per_act});
        EXPECT_TRUE(std::ranges::is_sorted(act, {}, &Launch::beat));
        EXPECT_LT(act.back().beat, beats_per_act);
        std::set<std::string> shells;
        for (const Launch& launch : act) shells.insert(launch.cue.shell);
        EXPECT_EQ(shells.size(), shell_names.size());
        const auto is_in_finale = [](const Launch& launch) { return launch.beat > beats_per_act - 20; };
        EXPECT_GT(std::ranges::count_if(act, is_in_finale), 30);
    }
}

TEST_F(Fireworks, ClickLaunchesTheSelectedShellWithItsApexAtThePointer) {
    tuning.launch_rate = 0;
    for (const auto& [shell, rocket_name] :
         {std::pair("willow", "rocket"), {"palm", "palm"}, {"comet", "comet"}}) {
        tuning.shell = shell;
        Show show(tuning, "1", sky_size);
        const glm::vec2 click{300, 200};
        show.update({}, sky_size, {&click, 1});
        ASSERT_EQ(get_plays(show).size(), 1U);
        ASSERT_EQ(get_plays(show, shell).size(), 1U);

        const bulkkot::Play launch = get_plays(show, rocket_name).at(0);
        const bulkkot::Emitter rocket = load_preset(rocket_name).emitters.at(0);
        glm::vec2 position = launch.position + rocket.offset;
        glm::vec2 velocity =
            launch.velocity + rocket.speed.min * bulkkot::direction(rocket.direction.min * bulkkot::pi / 180);
        EXPECT_EQ(position.y, sky_size.y);
        const float launch_speed = glm::length(velocity);
        for (int step = 0; step < std::lround(rocket.life.min * 1e4); ++step)
            position += (velocity += (rocket.gravity - rocket.drag * velocity) * 1e-4F) * 1e-4F;
        EXPECT_LT(glm::distance(position, click), 0.5F) << shell;
        EXPECT_LT(glm::length(velocity), 0.15F * launch_speed) << shell;
    }
}

TEST_F(Fireworks, LaunchRateChangeCausesNoBacklog) {
    Show show(tuning, "1", sky_size);
    tuning.launch_rate = 0;
    show.apply_tuning_changes();
    run_for(show, 30s);
    EXPECT_TRUE(show.get_sky().get_systems().empty());
    tuning.launch_rate = 2;
    show.apply_tuning_changes();
    run_for(show, 2s);
    EXPECT_THAT(get_plays(show).size(), AllOf(testing::Ge(2U), testing::Le(7U)));
}

TEST_F(Fireworks, FlashRateIsLimitedToThreePerSecond) {
    for (const float rate : {2.0F, 20.0F}) {
        tuning.launch_rate = rate;
        Show show(tuning, "1", sky_size);
        now = {};
        std::vector<Duration> flashes;
        run_for(show, bulkkot::from_seconds(beats_per_act / rate), [&] {
            // A flash is a large increase of the total light within one tick.
            const auto get_total_light = [&](Duration time) {
                float sum = 0;
                for (const Light& light : show.get_sky().get_lights(time)) sum += glm::length(light.color);
                return sum;
            };
            if (get_total_light(now + bulkkot::tick_length - Duration(1)) -
                    get_total_light(now - Duration(1)) >
                0.45F)
                flashes.push_back(now);
        });
        ASSERT_GT(flashes.size(), 10U);
        for (std::size_t i = 3; i < flashes.size(); ++i) ASSERT_GE(flashes[i] - flashes[i - 3], 1s) << rate;
    }
}

TEST_F(Fireworks, LiveObjectCountStaysBoundedAndPositiveForAnHour) {
    Show show(tuning, "1", sky_size);
    std::size_t max_count = 0;
    std::size_t min_count = 99;
    const auto record_count = [&] {
        std::size_t count = show.get_sky().get_lights(now).size();
        for (const auto& [key, system] : show.get_sky().get_systems()) count += system.get_play_count();
        max_count = std::max(max_count, count);
        min_count = std::min(min_count, count);
    };
    run_for(show, 3min, record_count);
    const std::size_t early_max_count = max_count;
    run_for(show, 57min, record_count);
    EXPECT_LT(max_count, early_max_count + 15);
    EXPECT_GT(min_count, 0U);
}

TEST_F(Fireworks, ExtremeParameterCombinationsGiveValidShells) {
    for (unsigned corner = 0; corner < 32; ++corner) {
        unsigned bit = 0;
        for (const char* key : {"sparks", "life", "launch_rate", "spark_limit", "speed"}) {
            bulkkot::Parameter& parameter = parameters.at(std::string("fireworks.") + key);
            parameter.assign(bulkkot::format_number((corner >> bit++ & 1U) != 0 ? parameter.info.max
                                                                                : parameter.info.min));
        }
        EXPECT_NO_THROW(Sky(tuning, load_built_in_shells())) << corner;
    }
}

// Do not update the sample: every later release must load it.
TEST_F(Fireworks, VersionOneShowPlaysItsCuesOnTime) {
    const ShowScript script = load_show_script(SOURCE_DIR "/tests/data/samples/show-v1.toml");
    Show show(tuning, "1", sky_size, script);
    run_for(show, 2500ms);
    const bulkkot::Play peony = get_plays(show, "peony").at(0);
    EXPECT_EQ(peony.start, 2s);
    EXPECT_EQ(peony.position, glm::vec2(320, 288));
    EXPECT_EQ(peony.color, glm::vec3(0, 1, 0));
    EXPECT_EQ(peony.scale, 0.5F);
    EXPECT_EQ(show.get_sky().get_systems().at({"text", "안녕"}).effect().emitters[0].text, "안녕");
    EXPECT_EQ(get_plays(show, "effect-v1.toml").at(0).lasts, 8s);
    EXPECT_FALSE(show.is_finished());
    run_for(show, 10s);
    EXPECT_TRUE(show.is_finished());
    show.seek(8500ms, sky_size);
    EXPECT_EQ(get_plays(show).size(), 1U);
    EXPECT_GT(load_show_script(SOURCE_DIR "/assets/shows/new-year.toml").cues.size(), 30U);
}

TEST_F(Fireworks, ExactShellsIgnoreTheSparkLimit) {
    tuning.sparks = 1'000'000;
    tuning.spark_limit = 10'000;
    EXPECT_NO_THROW(Sky(tuning, load_built_in_shells(), SparkCount::exact));
    EXPECT_EQ(apply_tuning({{{.burst = 2000}}}, tuning, SparkCount::exact).emitters[0].burst, 1'000'000);
    EXPECT_LT(apply_tuning({{{.burst = 2000}}}, tuning, SparkCount::capped).emitters[0].burst, 10'000);
    EXPECT_EQ(apply_tuning(load_preset("palm"), tuning, SparkCount::exact).emitters.at(2).burst, 224);
}

TEST_F(Fireworks, ShowLengthIncludesTheLastParticle) {
    const auto get_seconds = [&](const bulkkot::Effect& effect, std::optional<Duration> duration = {}) {
        ShowScript script{{{.time = 1s, .shell = "e", .has_rocket = false, .duration = duration}},
                          load_built_in_shells(),
                          {}};
        script.effects["e"] = effect;
        return bulkkot::to_seconds(Show(tuning, "1", sky_size, script).get_length());
    };
    const bulkkot::Emitter late_burst{.burst = 1, .delay = 20, .life = {2}};
    const bulkkot::Emitter endless{.rate = 1, .life = {4}};
    EXPECT_NEAR(get_seconds({{late_burst}}), 1 + 20 + 2, 1e-6);
    EXPECT_NEAR(get_seconds({{endless}}), 1 + 5 + 4, 1e-6);
    EXPECT_NEAR(get_seconds({{endless}}, 30s), 1 + 30 + 4, 1e-6);
    EXPECT_NEAR(get_seconds({{endless, late_burst}}), 1 + 20 + 4, 1e-6);
    EXPECT_NEAR(get_seconds({{{.rate = 1, .delay = 6}}}), 1 + 6 + 5 + 1, 1e-6);
    EXPECT_NEAR(get_seconds({{{.rate = 1, .duration = 60}}}, 2s), 1 + 2 + 1, 1e-6);
    tuning.life *= 2;
    EXPECT_NEAR(get_seconds({{endless}}), 1 + 5 + 8, 1e-6);
}

TEST_F(Fireworks, SeekIncludesACueWithADelayedBurst) {
    ShowScript script{{{.shell = "e", .has_rocket = false}}, load_built_in_shells(), {}};
    script.effects["e"] = {{{.burst = 7, .delay = 20}}};
    const Show show(tuning, "1", sky_size, script, 20'500ms);
    EXPECT_EQ(collect_batches(show.get_sky().get_systems().at({"e", {}}), 20'500ms, {{0, 0}, sky_size})
                  .at(0)
                  .slot_count,
              7);
}

TEST_F(Fireworks, LimitsCountOnlyTheCuesThatOverlap) {
    ShowScript script{{}, load_built_in_shells(), {"show.toml"}};
    script.effects["e"] = {{{.burst = 1, .bursts = 100'000, .burst_gap = 0.001F, .life = {100}}}};
    for (int i = 0; i < 30; ++i)
        script.cues.push_back({.time = i * 1000s, .shell = "e", .has_rocket = false});
    EXPECT_NO_THROW(Show(tuning, "1", sky_size, script));
    for (Cue& cue : script.cues) cue.time = 7s;
    EXPECT_THAT(test::get_exception_message([&] { Show(tuning, "1", sky_size, script); }),
                AllOf(HasSubstr("show.toml: at 7 s"), HasSubstr("the limit is 2,000,000")));
    for (Cue& cue : script.cues) cue.duration = 1s;
    EXPECT_NO_THROW(Show(tuning, "1", sky_size, script));
}

TEST_F(Fireworks, ShowErrorsReportTheLineAndCause) {
    const test::TemporaryDirectory directory;
    for (const auto& [lines, cause] : {std::pair("shell = 'peoni'", "Did you mean peony?"),
                                       {"plase = [0, 0]", "Did you mean place?"},
                                       {"place = [640, 200]", "place = [640, 200] is out of range"},
                                       {"scale = nan", "scale cannot be nan"},
                                       {"color = 'redd'", "a color"},
                                       {"shell = 'gone.pex'", "gone.pex: cannot read it"},
                                       {"shell = 's.toml'", "cannot include"},
                                       {"text = 'hi'\nshell = 'ring'", "has no text emitter"},
                                       {"[[cue]]\nshell = 'ring'", "no "}}) {
        const std::filesystem::path file =
            directory.create_file("s.toml", std::string("[[cue]]\ntime = 1\n") + lines);
        const std::string line = lines[0] == '[' ? "s.toml:1: " : "s.toml:3: ";
        EXPECT_THAT(test::get_exception_message([&] { load_show_script(file); }),
                    AllOf(HasSubstr(line), HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace game
