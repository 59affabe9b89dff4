#include <gmock/gmock.h>

#include <algorithm>

#include "particles/particle_batch.hpp"
#include "particles/particle_system_state.hpp"
#include "tests/support/property.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Rect unbounded_view{{-1e6F, -1e6F}, {1e6F, 1e6F}};

struct Birth {
    float age;
    glm::vec2 position;
};

/// Drives one play of one emitter.
struct PlayFixture {
    ParticleSystem system;
    PlayId id;
    Duration now{};

    explicit PlayFixture(const Emitter& emitter) : system({{emitter}}), id(system.play({.seed = 1})) {}

    PlayFixture& run_for(
        Duration length, const std::function<void()>& each_tick = [] {}) {
        for (const Duration end = now + length; now < end; now += tick_length) {
            each_tick();
            system.advance(now, now + tick_length);
        }
        return *this;
    }

    PlayFixture& seek_by(Duration length) {
        now += length;
        system.advance(now, now);
        return *this;
    }

    void edit_emitter(const auto& edit) {
        Effect effect = system.effect();
        edit(effect.emitters[0]);
        system.set_effect(effect);
    }

    /// Returns the live particles, youngest first.
    [[nodiscard]] std::vector<Birth> get_births() const {
        std::vector<Birth> all;
        for (const ParticleBatch& batch : collect_batches(system, now, unbounded_view)) {
            for (const EmissionRecord& record : split_records(batch.records, 1, 1))
                all.push_back({record.age, record.origin});
        }
        std::ranges::sort(all, {}, &Birth::age);
        return all;
    }

    [[nodiscard]] std::size_t count_particles() const { return get_births().size(); }
    [[nodiscard]] std::size_t count_emissions() const {
        return ParticleSystemState::get(system).plays[0].schedulers[0].get_emissions().size();
    }
};

TEST(Spawning, SlowAndFastRatesAreExact) {
    EXPECT_EQ(PlayFixture({.rate = 2.5F, .life = {600}}).run_for(100s).count_particles(), 250U);
    EXPECT_EQ(PlayFixture({.rate = 5000, .life = {600}}).run_for(10s).count_particles(), 50'000U);
    EXPECT_EQ(PlayFixture({.rate = 2.5F, .duration = 1, .loop = true, .life = {600}})
                  .run_for(100s)
                  .count_particles(),
              250U);
    EXPECT_EQ(PlayFixture({.rate = 5000}).seek_by(7 * 24h).count_particles(), 5000U);
}

TEST(Spawning, FallBetweenTicksAndASteadyStreamIsOneRecord) {
    PlayFixture fast({.rate = 5000});
    const std::vector<Birth> births = fast.run_for(60s).get_births();
    for (std::size_t i = 1; i < births.size(); ++i)
        ASSERT_NEAR(births[i].age - births[i - 1].age, 2e-4, 1e-6);
    EXPECT_EQ(fast.count_emissions(), 1U);
}

TEST(Spawning, ZeroRateAndStallCauseNoCatchUpSpawns) {
    PlayFixture fixture({.rate = 100, .life = {600}});
    fixture.run_for(1s).edit_emitter([](Emitter& emitter) { emitter.rate = 0; });
    fixture.run_for(10s).edit_emitter([](Emitter& emitter) { emitter.rate = 100; });
    EXPECT_EQ(fixture.run_for(100ms).count_particles(), 110U);
    fixture.system.set_flow(fixture.id, 0);
    fixture.run_for(10s).system.set_flow(fixture.id, 2);
    EXPECT_EQ(fixture.run_for(100ms).count_particles(), 130U);

    const std::vector<Birth> after_stall = PlayFixture({.rate = 100}).run_for(1s).seek_by(30s).get_births();
    EXPECT_EQ(after_stall.size(), 100U);
    EXPECT_NEAR(after_stall[50].age, 0.505, 1e-4);
}

TEST(Spawning, MoveSpawnsEvenlyAlongThePathAndTeleportDoesNot) {
    for (const Emitter& emitter : {Emitter{.rate = 1000, .life = {9}}, Emitter{.spacing = 3, .life = {9}}}) {
        PlayFixture fixture(emitter);
        float x = 0;
        fixture.run_for(500ms, [&] { fixture.system.move(fixture.id, {x += 25, 0}); });
        const std::vector<Birth> line = fixture.get_births();
        ASSERT_EQ(line.size(), 500U);
        for (std::size_t i = 1; i < line.size(); ++i)
            ASSERT_NEAR(line[i - 1].position.x - line[i].position.x, 3, 0.01);
        EXPECT_EQ(fixture.count_emissions(), 1U);

        fixture.system.teleport(fixture.id, {9000, 0});
        for (const Birth& birth : fixture.run_for(100ms).get_births())
            ASSERT_TRUE(birth.position.x < 1500 || birth.position.x == 9000);
    }
}

TEST(Spawning, SpacingIsConstantOnACurveAtVaryingSpeed) {
    PlayFixture fixture({.spacing = 2, .life = {9}});
    float angle = 0;
    fixture.run_for(1s, [&] {
        fixture.system.move(fixture.id, 200.0F * (direction(angle += 0.002F + angle / 40) - glm::vec2(1, 0)));
    });
    const std::vector<Birth> arc = fixture.get_births();
    EXPECT_NEAR(static_cast<double>(arc.size()), angle * 100, 1.5);
    for (std::size_t i = 1; i < arc.size(); ++i)
        ASSERT_NEAR(glm::distance(arc[i - 1].position, arc[i].position), 2, 0.15);
}

TEST(Spawning, LocalParticlesMoveWithThePlayAndOthersInheritItsVelocity) {
    for (const Space space : {Space::world, Space::local}) {
        PlayFixture fixture({.burst = 1, .delay = 0.25F, .space = space});
        float x = 0;
        fixture.run_for(500ms, [&] { fixture.system.move(fixture.id, {x += 2, 0}); });
        const EmissionRecord record =
            collect_batches(fixture.system, fixture.now, unbounded_view).at(0).records.at(0);
        EXPECT_NEAR(record.origin.x, space == Space::local ? 120 : 60, 0.01);
        EXPECT_NEAR(record.velocity.x, space == Space::local ? 0 : 240, 0.01);
    }
}

TEST(Spawning, FollowDelayDurationBurstsLoopAndPrewarm) {
    EXPECT_EQ(
        PlayFixture({.rate = 10, .delay = 1, .duration = 2, .life = {60}}).run_for(9s).count_particles(),
        20U);
    EXPECT_EQ(PlayFixture({.burst = 5, .bursts = 3, .life = {60}}).run_for(9s).count_particles(), 15U);
    EXPECT_EQ(PlayFixture({.burst = 5, .bursts = 9, .delay = 1, .duration = 1, .loop = true, .life = {60}})
                  .run_for(8s)
                  .count_particles(),
              40U);
    EXPECT_EQ(PlayFixture({.burst = 5, .loop = true}).run_for(20'500ms).count_particles(), 5U);
    EXPECT_EQ(PlayFixture({.rate = 10, .prewarm = 3, .life = {60}}).seek_by(0s).count_particles(), 30U);
    EXPECT_EQ(get_effect_duration({{{.rate = 10, .delay = 1, .duration = 2, .life = {0, 3}}}}), 6s);
    EXPECT_EQ(get_effect_duration({{{.rate = 10}}}), std::nullopt);
}

TEST(Spawning, SeekMatchesTicking) {
    EXPECT_TRUE(test::check_property([] {
        const auto pick_tenths = [](int maximum) {
            return static_cast<float>(test::generate_int(0, maximum)) / 10;
        };
        Emitter emitter{.rate = pick_tenths(900),
                        .bursts = test::generate_int(1, 4),
                        .delay = pick_tenths(9),
                        .duration = pick_tenths(20),
                        .loop = test::generate_int(0, 1) == 1,
                        .prewarm = pick_tenths(20),
                        .life = {0.1F, 0.107F + pick_tenths(20)}};
        (test::generate_int(0, 1) == 1 ? emitter.pool : emitter.burst) = test::generate_int(0, 30);
        const Duration time = test::generate_int(1, 700) * tick_length;
        const std::vector<Birth> ticked = PlayFixture(emitter).run_for(time).get_births();
        const std::vector<Birth> jumped = PlayFixture(emitter).seek_by(time).get_births();
        RC_ASSERT(ticked.size() == jumped.size());
        for (std::size_t i = 0; i < ticked.size(); ++i)
            RC_ASSERT(std::abs(ticked[i].age - jumped[i].age) < 1e-5F);
    }));
}

TEST(Spawning, LongSeekOfAFullPoolReplaysOnlyTheLastBirths) {
    EXPECT_EQ(PlayFixture({.rate = 1e7, .pool = 1000, .life = {0.01F}}).seek_by(24h).count_particles(),
              1000U);
}

TEST(ParticleSystem, StoppedPlayIsDroppedAfterItsParticlesExpire) {
    PlayFixture fixture({.rate = 100});
    fixture.run_for(2s).system.stop(fixture.id);
    EXPECT_EQ(fixture.run_for(500ms).count_particles(), 50U);
    EXPECT_EQ(fixture.run_for(600ms).system.get_play_count(), 0U);
    fixture.system.move(fixture.id, {1, 1});
    EXPECT_EQ(fixture.run_for(100ms).count_particles(), 0U);
}

TEST(ParticleSystem, EditAppliesToLiveParticlesAndInvalidEditChangesNothing) {
    PlayFixture fixture({.burst = 100});
    fixture.run_for(500ms).edit_emitter([](Emitter& emitter) { emitter.burst = 7; });
    EXPECT_EQ(fixture.count_particles(), 7U);
    EXPECT_THAT(test::get_exception_message(
                    [&] { fixture.edit_emitter([](Emitter& emitter) { emitter.drag = NAN; }); }),
                HasSubstr("drag cannot be nan"));
    EXPECT_EQ(fixture.system.effect().emitters[0].drag, 0);
    EXPECT_THAT(test::get_exception_message([&] {
                    fixture.system.move(fixture.id, {NAN, 0});
                }),
                HasSubstr("position of a play"));
}

TEST(ParticleSystem, PlayOutsideTheViewIsCountedButCulled) {
    PlayFixture fixture({.burst = 100, .speed = {0, 50}});
    const ParticleBatch batch =
        collect_batches(fixture.run_for(500ms).system, fixture.now, {{40, 40}, {90, 90}}).at(0);
    EXPECT_TRUE(batch.records.empty());
    EXPECT_EQ(batch.culled_slot_count, 100);
}

TEST(ParticleSystem, APlayWithNoStartStartsNow) {
    ParticleSystem system(Effect{{{.burst = 7}}});
    system.advance(60s, 60s);
    system.play({.position = {5, 5}});
    system.advance(60s, 60500ms);
    EXPECT_EQ(collect_batches(system, 60500ms, {{0, 0}, {10, 10}}).at(0).slot_count, 7);
}

}  // namespace
}  // namespace bulkkot
