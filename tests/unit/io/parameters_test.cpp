#include "bulkkot/io/parameters.hpp"

#include <gmock/gmock.h>

#include "bulkkot/core/error.hpp"
#include "io/settings.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using test::get_exception_message;
using testing::AllOf;
using testing::HasSubstr;

struct ParametersTest : testing::Test {
    Parameters parameters;
    Parameters::Group group = parameters.group("ship");
    int& crew = group.add("crew", 4, {1, 100, "", "How many."});
    float& speed = group.add("speed", 1.5F, {0.1, 10, "px/s", "How fast."});
    bool& lit = group.add("lit", false, {});
    fs::path& flag = group.add("flag", fs::path(), {});
    test::TemporaryDirectory scratch;

    std::string get_set_error(std::string_view assignment) {
        return get_exception_message([&] { parameters.set(assignment); });
    }
    std::string get_load_error(std::string_view text) {
        return get_exception_message([&] { load_settings(parameters, scratch.create_file("s.toml", text)); });
    }
};

TEST_F(ParametersTest, SetChangesTheLiveValueAndResetRestoresIt) {
    for (const char* assignment :
         {"ship.crew=1e2", " Ship.Speed = 0.1 ", "ship.lit=ON", "ship.flag=a=b.png"}) {
        parameters.set(assignment);
    }
    EXPECT_EQ(crew, 100);
    EXPECT_EQ(speed, 0.1F);
    EXPECT_TRUE(lit);
    EXPECT_EQ(flag, fs::absolute("a=b.png"));
    parameters.reset();
    EXPECT_EQ(crew, 4);
    EXPECT_EQ(flag, "");
}

TEST_F(ParametersTest, InvalidValueErrorGivesTheRange) {
    EXPECT_EQ(get_set_error("ship.speed=11"),
              "ship.speed cannot be '11'. Give a number from 0.1 to 10 (px/s).");
    for (const std::string value : {"", "0", "101", "2.5", "nan", "inf", "1e99", "3x", "1,5", "0x10"}) {
        EXPECT_THAT(get_set_error("ship.crew=" + value), HasSubstr("an integer from 1 to 100")) << value;
    }
    EXPECT_THAT(get_set_error("ship.lit=maybe"), HasSubstr("true or false"));
    EXPECT_THAT(get_set_error("ship.crew"), HasSubstr("ship.crew=VALUE"));
    EXPECT_EQ(crew, 4);
}

TEST_F(ParametersTest, UnknownKeyErrorSuggestsTheClosestKey) {
    EXPECT_EQ(get_set_error("ship.sped=1"), "there is no parameter 'ship.sped'. Did you mean ship.speed?");
    EXPECT_THAT(get_set_error("crew=1"), HasSubstr("ship.crew?"));
}

TEST_F(ParametersTest, InvalidDeclarationErrorNamesTheKey) {
    EXPECT_THAT(get_exception_message([&] { group.add("crew", 1, {}); }),
                HasSubstr("ship.crew is declared twice"));
    EXPECT_THAT(get_exception_message([&] {
                    group.add("guns", 5, {0, 2});
                }),
                HasSubstr("ship.guns cannot be '5'"));
}

TEST_F(ParametersTest, SavedSettingsLoadExactly) {
    crew = 77;
    speed = 1.0F / 3;
    lit = true;
    flag = "/깃발 \"it's\"\\ #1\n.png";
    const Parameters::Snapshot saved = parameters.create_snapshot();
    save_settings(parameters, scratch / "new/s.toml");
    parameters.reset();
    load_settings(parameters, scratch / "new/s.toml");
    EXPECT_EQ(parameters.create_snapshot(), saved);
}

TEST_F(ParametersTest, SavingKeepsTheChangesOfAnotherWindow) {
    const fs::path file = scratch / "s.toml";
    const Parameters::Snapshot baseline = parameters.create_snapshot();
    Parameters other_window = parameters;
    other_window.set("ship.speed=7");
    save_settings(other_window, file, baseline);
    crew = 77;
    save_settings(parameters, file, baseline);
    load_settings(parameters, file);
    EXPECT_EQ(crew, 77);
    EXPECT_EQ(speed, 7);
}

TEST_F(ParametersTest, SavingKeepsTheCommentsOfTheUser) {
    const fs::path file =
        scratch.create_file("s.toml", "# Top\nversion = 1\n# Group\n[ship]\ncrew = 5 # Key\n# End\n");
    save_settings(parameters, file);
    const std::string saved = test::read_contents(file);
    EXPECT_THAT(saved,
                testing::MatchesRegex("# Top\nversion.*# Group\n.ship.\n.*# Key\n[^\n]*\ncrew.*# End\n"));
    save_settings(parameters, file);
    EXPECT_EQ(test::read_contents(file), saved);
}

TEST_F(ParametersTest, EquivalentTomlSyntaxLoadsTheSameValues) {
    for (const char* text :
         {"version = 1\n[ship]\ncrew = 20\n", "\xEF\xBB\xBF[ship]\r\n\r\ncrew = 20\r\n", "ship.crew=20",
          "\"ship.crew\" = 20", "# Mine\n[SHIP]\n\tCrew = 2e1", "Version = 1.0\n[ship]\ncrew = \"20\""}) {
        crew = 1;
        speed = 9;
        load_settings(parameters, scratch.create_file("s.toml", text));
        EXPECT_EQ(crew, 20) << text;
        EXPECT_EQ(speed, 1.5F) << text;
    }
}

TEST_F(ParametersTest, RelativePathResolvesAgainstTheSettingsDirectory) {
    load_settings(parameters, scratch.create_file("s.toml", "ship.flag = 'art/flag.png'"));
    EXPECT_EQ(flag, scratch / "art/flag.png");
}

TEST_F(ParametersTest, InvalidSettingsReportTheLineAndChangeNothing) {
    crew = 9;
    EXPECT_THAT(get_load_error("[ship]\ncrew = 5\nsped = 1"),
                AllOf(HasSubstr("s.toml:3: "), HasSubstr("ship.speed?")));
    EXPECT_THAT(get_load_error("[ship]\ncrew = 5\nspeed = nan"),
                HasSubstr("s.toml:3: ship.speed cannot be 'nan'"));
    EXPECT_THAT(get_load_error("[ship]\ncrew = [5]"), HasSubstr("s.toml:2: a list"));
    EXPECT_THAT(get_load_error("[ship]\ncrew = 5\nCrew = 6"), HasSubstr("given twice"));
    EXPECT_THAT(get_load_error("\n[ship"), HasSubstr("s.toml:2: this is not valid TOML"));
    EXPECT_THAT(get_load_error("version = 2\n[aaa]\nnew = 1"), HasSubstr("this file is version 2"));
    EXPECT_EQ(crew, 9);
}

TEST_F(ParametersTest, NonUtf8PathIsNotSaved) {
    for (const char* path : {"/caf\xE9/a.png", "/\xBA\xD2\xB2\xC9.png", "/a\xFF"}) {
        flag = path;
        EXPECT_THAT(get_exception_message([&] { save_settings(parameters, scratch / "s.toml"); }),
                    HasSubstr("is not UTF-8"));
    }
    EXPECT_FALSE(exists(scratch / "s.toml"));
    EXPECT_THAT(get_load_error(R"(ship.flag = "a\u0000b")"), HasSubstr("cannot be 'a b'. Give a file name."));
}

TEST_F(ParametersTest, SavingDoesNotReplaceAnotherKindOfFile) {
    for (const char* text : {"Dear diary", "version = 2", "[package]\nname = 'x'"}) {
        const fs::path file = scratch.create_file("other.toml", text);
        EXPECT_THAT(get_exception_message([&] { save_settings(parameters, file); }), HasSubstr("Not saved"));
        EXPECT_EQ(test::read_contents(file), text);
    }
}

TEST(Parameters, TextNeedsNoDeclaredLength) {
    Parameters parameters;
    Parameters::Group group = parameters.group("game");
    const std::string& label = group.add("label", std::string("hello"), {.help = "A label."});
    parameters.set("game.label=a longer one");
    EXPECT_EQ(label, "a longer one");
    EXPECT_THROW(parameters.set("game.label=" + std::string(1001, 'x')), Error);
}

}  // namespace
}  // namespace bulkkot
