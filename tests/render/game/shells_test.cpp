#include <gtest/gtest.h>

#include "game/presets.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/render_fixture.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;

struct EachShell : testing::TestWithParam<std::string_view> {
    test::RenderFixture fixture{{280, 300}};

    bulkkot::Image render_shell(bulkkot::Duration time) {
        bulkkot::ParticleSystem system(load_preset(GetParam()));
        system.play({.position = {280, 270}, .seed = 1});
        system.advance(time, time);
        const auto draw = [&](bulkkot::Canvas& canvas) {
            canvas.set_bloom(system.effect().bloom);
            canvas.draw(system);
        };
        fixture.draw(draw, time, 0.5F);
        return fixture.read_pixels();
    }
};

TEST_P(EachShell, MatchesGoldenImageAndDiffersAtAnotherTime) {
    const bool is_slow = GetParam() == "willow" || GetParam() == "palm" || GetParam() == "horsetail";
    const bulkkot::Duration time = is_slow ? 2300ms : 1350ms;
    EXPECT_TRUE(test::matches_golden(render_shell(time), "shell-" + std::string(GetParam())));
    EXPECT_GT(test::count_differing_pixels(render_shell(time), render_shell(time + 50ms), 12), 40);
}

INSTANTIATE_TEST_SUITE_P(, EachShell, testing::ValuesIn(shell_names),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace game
