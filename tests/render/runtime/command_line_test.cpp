#include <gmock/gmock.h>

#include "app/cli/commands.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

struct AddedCommands : testing::Test {
    std::optional<int> level;
    std::string map;
    AppOptions options{
        .size = {320, 180},
        .commands = {
            {.name = "edit", .options = {{"map", "FILE", "", store_in(map)}}, .has_window_options = true},
            {.name = "render",
             .options = {create_number_option("--level", "N", "", level, 1, 9)},
             .default_size = glm::ivec2(640, 360)}}};

    Arguments parse_words(std::vector<const char*> words) const {
        words.insert(words.begin(), "game");
        Arguments arguments;
        EXPECT_FALSE(parse_arguments(static_cast<int>(words.size()), words.data(), options, arguments));
        return arguments;
    }

    std::string get_parse_error(const std::vector<const char*>& words) const {
        return test::get_exception_message([&] { parse_words(words); });
    }
};

TEST_F(AddedCommands, AnExtendedCommandKeepsItsBuiltInOptions) {
    const Arguments arguments =
        parse_words({"render", "run.replay", "--level", "3", "--at", "2", "-o", "a.png"});
    EXPECT_EQ(level, 3);
    EXPECT_EQ(arguments.render.at, 2);
    EXPECT_EQ(arguments.play.scene, "run.replay");
    EXPECT_EQ(arguments.play.size, glm::ivec2(640, 360));
    EXPECT_EQ(get_parse_error({"render", "--level", "10", "-o", "a.png"}),
              "--level cannot be '10'. Give an integer from 1 to 9.");
}

TEST_F(AddedCommands, OnlyACommandWithWindowOptionsAcceptsThemBeforeItsName) {
    const Arguments arguments = parse_words({"--set", "a=1", "edit", "--set", "b=2", "cave.tmx"});
    EXPECT_EQ(arguments.command, "edit");
    EXPECT_EQ(map, "cave.tmx");
    EXPECT_EQ(arguments.play.assignments, (std::vector<std::string>{"a=1", "b=2"}));
    EXPECT_EQ(arguments.play.size, options.size);
    EXPECT_THAT(get_parse_error({"--seed", "1", "profile"}),
                testing::HasSubstr("--seed must come after the command"));
}

}  // namespace
}  // namespace bulkkot
