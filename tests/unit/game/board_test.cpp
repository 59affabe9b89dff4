#include "game/ladder/board.hpp"

#include <gmock/gmock.h>

#include "game/ladder/ladder_setup.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr glm::vec2 scene_size{940, 720};

struct BoardDriver {
    explicit BoardDriver(int player_count, bool is_automatic = false)
        : board({{generate_player_names(player_count), {}}, "1"}, is_automatic) {}

    void run_tick(const bulkkot::Input& input = {}) { board.update(input, scene_size, 600); }
    void run_for(bulkkot::Duration time) {
        for (; time > bulkkot::Duration(); time -= bulkkot::tick_length) run_tick();
    }
    [[nodiscard]] glm::vec2 get_label_position(int player) const {
        const LadderLayout layout = board.get_layout(scene_size);
        return {layout.projection({player, 0}).x, layout.players.area.get_center().y};
    }
    void drag(glm::vec2 from, glm::vec2 to) { run_tick({.clicks = {from}, .releases = {to}}); }

    Board board;
};

TEST(Board, SwapsPlayersOnlyBeforeTheStart) {
    BoardDriver driver(3);
    driver.drag(driver.get_label_position(0), driver.get_label_position(2));
    driver.drag(driver.get_label_position(1), scene_size / 2.0F);
    driver.run_for(1s);
    EXPECT_THAT(driver.board.get_draw().get_roster().players, ElementsAre("C", "B", "A"));
    EXPECT_EQ(driver.board.get_cover_fraction(), 1);

    driver.drag(driver.get_label_position(1), driver.get_label_position(1) + 2.0F);
    driver.drag(driver.get_label_position(0), driver.get_label_position(2));
    EXPECT_THAT(driver.board.get_draw().get_roster().players, ElementsAre("C", "B", "A"));
    EXPECT_FALSE(driver.board.get_draw().is_revealed(1));
    driver.run_for(5s);
    EXPECT_TRUE(driver.board.get_draw().is_revealed(1) && !driver.board.get_draw().is_launched(0));
    EXPECT_EQ(driver.board.get_cover_fraction(), 0);
}

TEST(Board, PlayerFollowsTheRungsToTheEndColumn) {
    LadderDraw draw({generate_player_names(9), {}}, "1");
    draw.launch_player(4);
    glm::vec2 previous_position(4, -1);
    while (draw.update(50).empty()) {
        const RouteProgress progress = draw.get_progress(4);
        ASSERT_LT(glm::distance(progress.grid_position, previous_position), 0.1F);
        const Rung rung{static_cast<int>(progress.grid_position.y),
                        static_cast<int>(progress.grid_position.x)};
        ASSERT_TRUE(progress.grid_position.x == std::floor(progress.grid_position.x) ||
                    std::ranges::binary_search(draw.get_ladder().rungs, rung));
        previous_position = progress.grid_position;
    }
    EXPECT_LT(glm::distance(previous_position,
                            glm::vec2(trace_end_columns(draw.get_ladder())[4], draw.get_ladder().row_count)),
              0.1F);
}

TEST(Board, CameraTracksThePlayerAndRevealTimeIsBounded) {
    for (const int player_count : {2, 100, 1000}) {
        BoardDriver driver(player_count, true);
        driver.run_for(1s);
        while (driver.board.get_selected_player()) {
            const LadderLayout layout = driver.board.get_layout(scene_size);
            ASSERT_GE(layout.projection.pitch.x, LadderCamera::min_legible_pitch - 0.01F);
            ASSERT_TRUE(layout.rails.get_expanded(1).contains(
                layout.projection(driver.board.get_draw().get_progress(0).grid_position)));
            driver.run_tick();
        }
        driver.run_for(7100ms);
        EXPECT_TRUE(driver.board.get_draw().is_finished() && driver.board.is_table_visible()) << player_count;
    }
}

TEST(Board, ScrollZoomsAboutThePointerAndPanIsClamped) {
    BoardDriver driver(200);
    const glm::vec2 pointer(600, 300);
    const auto unproject_pointer = [&] {
        return driver.board.get_layout(scene_size).projection.unproject(pointer);
    };
    const glm::vec2 before = unproject_pointer();
    driver.run_tick({.pointer = pointer, .scroll = 1});
    EXPECT_NEAR(driver.board.get_layout(scene_size).projection.pitch.x,
                1.25F * LadderCamera::min_legible_pitch, 0.01F);
    EXPECT_NEAR(unproject_pointer().x, before.x, 0.01F);
    driver.drag(pointer, pointer - glm::vec2(1e5F, 0));
    EXPECT_NEAR(driver.get_label_position(199).x, scene_size.x - 16 - 11.25F, 0.1F);
    driver.board.apply_action(Board::Action::fit, scene_size);
    EXPECT_GT(driver.get_label_position(0).x, 0);
}

TEST(LadderSetup, StartedSeedKeepsItsRoster) {
    LadderSetup entries{{"Ana", "Bo"}};
    LadderDraw draw = entries.create_draw("1", 6);
    draw.swap_players(0, 1);
    entries.record_draw(draw);
    draw.launch_player(0);
    entries.record_draw(draw);
    entries.names = {"Ana", "Bo", "Cy"};
    EXPECT_TRUE(entries.create_draw("1", 6).has_started());
    EXPECT_THAT(entries.create_draw("1", 6).get_roster().players, ElementsAre("Bo", "Ana"));
    EXPECT_FALSE(entries.create_draw("2", 6).has_started());
}

}  // namespace
}  // namespace game
