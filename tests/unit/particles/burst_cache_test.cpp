#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "particles/particle_batch.hpp"
#include "particles/particle_system_state.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

constexpr Rect view{{0, 0}, {400, 300}};

Effect create_burst_effect() {
    return {{{.burst = 10, .life = {1}, .speed = {0, 20}, .blend = Blend::alpha}}};
}

Play create_play(int index) {
    // Every fifth starts before its predecessors, and a third are out of view.
    return {
        .start = index * 1ms - (index % 5 == 0 ? 40ms : 0ms), .position = {index % 600, 100}, .seed = index};
}

ParticleSystem create_system(int first_index, int end_index) {
    ParticleSystem system(create_burst_effect());
    for (int index = first_index; index < end_index; ++index) system.play(create_play(index));
    return system;
}

auto list_records(const ParticleSystem& system, Duration time) {
    std::vector<std::tuple<float, float, std::uint32_t, int>> records;
    for (ParticleBatch& batch : collect_batches(system, time, view)) {
        expand_runs(batch);
        for (const EmissionRecord& record : batch.records)
            records.emplace_back(record.origin.x, record.age, record.seed, record.count);
    }
    return records;
}

TEST(BurstCache, ExpandsToTheRecordsOfUncachedPlaysInTheSameOrder) {
    ParticleSystem cached = create_system(0, 3000);
    for (Duration time = 100ms; time < 4500ms; time += 370ms) {
        cached.advance(time - 370ms, time);
        decltype(list_records(cached, time)) expected;
        for (int first_index = 0; first_index < 3000; first_index += 500) {
            ParticleSystem uncached = create_system(first_index, first_index + 500);
            uncached.advance(time, time);
            ASSERT_EQ(ParticleSystemState::get(uncached).cached_play_count, 0);
            expected.append_range(list_records(uncached, time));
        }
        EXPECT_EQ(list_records(cached, time), expected) << to_seconds(time);
    }
}

TEST(BurstCache, AFrameHasOneRecordForEachPageAndFinishedPlaysAreFreed) {
    ParticleSystem system(create_burst_effect());
    for (int index = 0; index < 5000; ++index) system.play({.position = {50, 50}});
    system.advance({}, 500ms);
    const ParticleBatch batch = collect_batches(system, 500ms, view).at(0);
    EXPECT_EQ(batch.records.size(), 5U);
    EXPECT_EQ(batch.slot_count, 50'000);

    system.advance(2s, 2s);
    EXPECT_EQ(system.get_play_count(), 0U);
    EXPECT_TRUE(ParticleSystemState::get(system).burst_caches[0].get_pages().empty());
}

TEST(BurstCache, ANewEffectChangesCachedPlaysAndEmitsOnlyFromThenOn) {
    ParticleSystem system(create_burst_effect());
    for (int index = 0; index < 600; ++index) system.play({.position = {50, 50}});
    system.advance({}, 100ms);
    system.advance(100ms, 500ms);
    ASSERT_EQ(ParticleSystemState::get(system).cached_play_count, 600);

    Effect effect = create_burst_effect();
    effect.emitters[0].burst = 20;
    effect.emitters[0].rate = 100;
    system.set_effect(effect);
    system.advance(500ms, 600ms);
    EXPECT_EQ(collect_batches(system, 600ms, view).at(0).slot_count, 600 * (20 + 10));
}

}  // namespace
}  // namespace bulkkot
