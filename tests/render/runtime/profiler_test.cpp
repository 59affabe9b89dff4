#include <gmock/gmock.h>

#include <thread>

#include "tests/support/render_fixture.hpp"
#include "tools/profiling/limit_search.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

TEST(Profiler, PercentilesAndTheLowAreOverAllFramesAndRatesOverTheLatest) {
    Profiler profiler(200);
    for (int i = 0; i < 50; ++i) profiler.add_frame({.interval = 9s, .work = 9s});
    for (int i = 1; i <= 160; ++i) profiler.add_frame({.interval = i * 1ms, .work = i * 1ms});
    for (int i = 0; i < 40; ++i) profiler.add_frame({.interval = 25ms, .work = 200ms, .ticks = 3});
    const FrameSummary summary = profiler.compute_summary(1s);
    EXPECT_DOUBLE_EQ(summary.frames_per_second, 40);
    EXPECT_DOUBLE_EQ(summary.ticks_per_second, 120);
    EXPECT_DOUBLE_EQ(summary.p50, 100);
    EXPECT_DOUBLE_EQ(summary.p99, 200);
    EXPECT_DOUBLE_EQ(summary.one_percent_low, 2 / 0.319);
}

struct SleepingScene : Scene {
    void update(const Tick& tick) override {
        const Zone zone = tick.zone("sleep");
        std::this_thread::sleep_for(2ms);
    }
    void draw(Canvas& canvas) const override {
        for (int i = 0; i < 7; ++i) canvas.disc({9, 9}, 4, {});
    }
};

TEST(FrameBenchmark, MeasuresAGamesOwnZonesAndTheGpuAndCountsWhatIsDrawn) {
    const HeadlessContext context;
    FrameBenchmark benchmark(context.get_device(), {.size = {64, 64}, .start = 20ms, .frames = 4});
    const Timings timings = benchmark.measure(
        {"a", "A", "", [](const SceneContext&) { return std::make_unique<SleepingScene>(); }},
        ParticlePath::automatic);
    const FrameSummary summary = timings.profiler.compute_summary();
    ASSERT_EQ(summary.zones.size(), 4U);
    EXPECT_EQ(std::pair(summary.zones[1].name, summary.zones[1].depth), std::pair(std::string("sleep"), 1));
    EXPECT_GE(summary.zones[1].milliseconds, 4) << "two ticks a frame";
    EXPECT_GE(summary.zones[0].milliseconds, summary.zones[1].milliseconds);
    EXPECT_EQ(summary.gpu_passes.back().name, "sprites");
    EXPECT_EQ(timings.last_stats.sprites, 7);
    EXPECT_EQ(timings.last_stats.uploaded_bytes, 7 * std::int64_t{sizeof(Quad)});
}

TEST(LimitSearch, ConvergesOnBothLimitsWithNoLongFrameOnAnyMachine) {
    for (const double item_cost : {3.0, 1e-2, 2e-5, 1e-7}) {
        FrameTimeCurve curve;
        while (const std::optional<int> count = get_next_count(curve, 1000, 1'000'000'000)) {
            ASSERT_TRUE(curve.emplace(*count, 1 + item_cost * *count).second);
            ASSERT_TRUE(*count == 1000 || curve[*count] < 400);
            ASSERT_TRUE(*count <= 1000 || curve[*count] < 34);
        }
        EXPECT_LT(curve.size(), 22U);
        for (const int rate : limit_rates) {
            const double limit = std::floor((1000.0 / rate - 1) / item_cost);
            EXPECT_THAT(get_max_count(curve, rate),
                        testing::AllOf(testing::Le(limit), testing::Ge(limit / 1.1)))
                << item_cost;
        }
    }
}

}  // namespace
}  // namespace bulkkot
