#include "game/ladder/ladder_session.hpp"

#include <gmock/gmock.h>

#include <memory>

namespace game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct LadderSessionTest : testing::Test {
    void click_first_player() {
        constexpr glm::vec2 size{940, 720};
        const LadderLayout layout = session.get_board().get_layout(size);
        const glm::vec2 position(layout.projection({0, 0}).x, layout.players.area.get_center().y);
        session.update({.clicks = {position}, .releases = {position}}, size);
    }

    bulkkot::Parameters parameters;
    LadderTuning tuning{parameters.group("ladder")};
    int replacement_count = 0;
    LadderSession session{tuning, std::make_shared<LadderSetup>(), "1", true,
                          [this] { ++replacement_count; }};
};

TEST_F(LadderSessionTest, ReplacesTheDrawOnlyIfTheRosterChanges) {
    session.apply_edit({.names = "Ana\nBo", .results = "tea"});
    session.apply_edit({.names = "Ana, Bo"});
    EXPECT_EQ(replacement_count, 1);
    EXPECT_EQ(session.get_draw().get_roster(), Roster({"Ana", "Bo"}, {"tea"}));
    session.apply_edit({.preset = LadderSetup::Preset::teams});
    EXPECT_THAT(session.get_draw().get_roster().results, ElementsAre("Team 1", "Team 2"));
    EXPECT_EQ(session.get_draw().get_seed(), "1");
}

TEST_F(LadderSessionTest, InvalidTextBlocksInputUntilItIsCorrected) {
    session.apply_edit({.names = "Ana", .preset = LadderSetup::Preset::one_winner});
    EXPECT_THAT(session.get_error(), HasSubstr("2 to 1000 players, not 1"));
    EXPECT_EQ(session.get_setup()->preset, LadderSetup::Preset::none);
    click_first_player();
    EXPECT_FALSE(session.get_draw().has_started());

    session.apply_edit({.names = "Ana\nBo"});
    click_first_player();
    EXPECT_TRUE(session.has_unsaved_result());
}

TEST_F(LadderSessionTest, ImportKeepsExcessResultsAsPendingText) {
    session.apply_edit({.results = "tea*3"});
    session.import_names({{"Ana", "Bo"}}, "class.csv");
    EXPECT_THAT(session.get_error(), HasSubstr("3 results for 2 players"));
    EXPECT_EQ(session.get_setup()->pending_text.results, "tea*3");
    EXPECT_THAT(session.get_draw().get_roster().players, ElementsAre("Ana", "Bo"));
}

// Replay files store these strings, so their format must not change.
TEST_F(LadderSessionTest, RestoresEverySerializedState) {
    for (const std::string state : {"ready", "blocked", "started"}) {
        const std::string serialized = state + "\fAna\nBo*2\n\ftea\npass*2\n";
        session.restore(serialized);
        EXPECT_EQ(session.serialize(), serialized);
    }
    EXPECT_THAT(session.get_draw().get_roster().players, ElementsAre("Ana", "Bo", "Bo"));
}

}  // namespace
}  // namespace game
