#include <gmock/gmock.h>

#include "bulkkot/io/unicode.hpp"
#include "game/ladder/draw_export.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/ladder_setup.hpp"
#include "game/ladder/name_file.hpp"
#include "tests/support/property.hpp"
#include "tests/support/temporary_directory.hpp"

namespace game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct NameFiles : testing::Test {
    test::TemporaryDirectory directory;
    Names expected_names{"김민수", "José", "Bo"};

    Names load(std::string_view bytes, const std::string& column = "",
               const std::string& encoding = "utf-8") const {
        return load_names({directory.create_file("names.csv", bytes), column, encoding}).names;
    }
    std::string get_load_error(std::string_view bytes, const std::string& column = "",
                               const std::string& encoding = "utf-8") const {
        return test::get_exception_message([&] { load(bytes, column, encoding); });
    }
};

TEST_F(NameFiles, EveryListFormatGivesTheSamePlayers) {
    for (const char* text : {
             "김민수\nJosé\nBo",
             "\xEF\xBB\xBF김민수\r\n\r\n  José\u00A0\r\nBo\r\n",
             "김민수\rJosé\rBo\r",
             "\u1100\u1175\u11B7\u1106\u1175\u11AB\u1109\u116E\nJose\u0301\n\u200BBo",
             "김민수, José ,Bo,\n",
             "NAME\n김민수\nJosé\nBo",
             "Class 3, spring\n\n이름\n\"김민수\"\nJosé,,\nBo",
             "no,Player,note\n1,김민수,\"a,\nb\"\n,,\n2,José\n3,Bo\nTotal,3",
             "Name:,Mr Kim\nno,성 명,note\n1,김민수,5\" nail\n2,José\n3,Bo",
             "이름\n김민수, José, Bo",
             "sep=;\nPlayers\n번호;성명;점수\n1;김민수;1,5\n2;José;2,5\n3;Bo;3,5",
             "Roll, 2027\n\t\tname\tage\n\t\t김민수\t9\n\t\tJosé\t\n\t\tBo\t7",
         }) {
        EXPECT_EQ(load(text), expected_names) << text;
    }
    std::string utf16 = "\xFF\xFE";
    for (const char32_t code_point : bulkkot::decode_utf8("이름\tx\r\n김민수\t1\r\nJosé\t2\r\nBo\t3"))
        utf16 += {static_cast<char>(code_point & 0xFFU), static_cast<char>(code_point >> 8U)};
    EXPECT_EQ(load(utf16), expected_names);
    EXPECT_EQ(load("name,Nick\nx,김민수\ny,José\nz,Bo", "nick"), expected_names);
}

TEST_F(NameFiles, NamesAreLiteral) {
    EXPECT_THAT(load("100%s\na##b\nKim, Jr.\n\"Big\" Al\nBo*2\nBo\n*3\n010****0123"),
                ElementsAre("100%s", "a##b", "Kim, Jr.", "\"Big\" Al", "Bo*2", "Bo", "*3", "010****0123"));
    EXPECT_THAT(load("name\nKim, Minsu\nLee, Bo"), ElementsAre("Kim, Minsu", "Lee, Bo"));
    EXPECT_THAT(load("Player 1\nPlayer 2\nTotal Eclipse"),
                ElementsAre("Player 1", "Player 2", "Total Eclipse"));
    EXPECT_THAT(parse_typed_names("Ana\n010****0123").names, ElementsAre("Ana", "010****0123"));
}

TEST(Results, ExpandRepeatsAndPreserveThousandsSeparators) {
    EXPECT_THAT(parse_results("coffee*2,,\"tea, hot\","), ElementsAre("coffee", "coffee", "", "tea, hot"));
    EXPECT_THAT(parse_results("10,000 won", CommaMode::delimiter_or_thousands_separator),
                ElementsAre("10,000 won"));
    EXPECT_THAT(parse_results("001,002,100,200"), ElementsAre("001", "002", "100", "200"));
    EXPECT_THAT(test::get_exception_message([] { parse_results("10,000 won,tea"); }),
                HasSubstr("one result or two"));
    EXPECT_THAT(test::get_exception_message([] { parse_results("Bo*0"); }),
                HasSubstr("the repeat count of 'Bo*0'"));
}

TEST_F(NameFiles, HeadersTotalsAndPlaceholdersAreSkipped) {
    for (const char* text : {
             "name,role\nAna,coach\nBo,player\nCy,captain",
             "company,name\nShell,Ana\nTotal,Bo\nBP,Cy",
             "name,paid\nAna,10\nBo,10\nCy,10\nGrand Total,30",
             "no,name,paid\n1,Ana,10\n2,Bo,10\n3,Cy,10\n,Total,30",
             "번호,이름\n1,Ana\n2,Bo\n3,Cy\n합계,3명",
             "Ana\nBo\nCy\nTotal: 3 students",
             "Ana\nBo\nCy\n총 3명",
             "Student\nAna\nBo\nCy",
             "Student Name\nAna\nBo\nCy",
             "First name\nAna\nBo\nCy",
             "3반 참가자 명단\nAna\nBo\nCy",
             "Student ID,Student's name,Team name\n1,Ana,x\n2,Bo,y\n3,Cy,z",
             "name,team\nAna,red\n-,red\nBo,red\nCy,red\n-----",
             "sep=,\nAna\nBo\nCy",
             "sep=|\nno|name\n1|Ana\n2|Bo\n3|Cy",
             "Name,Availability\nAna,\"Mon; Tue\nWed; Thu\nFri; Sat\"\nBo,\"Mon; Tue\nWed; Thu\"\nCy,Sun",
             ",name\n0,Ana\n1,Bo\n2,Cy",
             "name,team\nAna,red,\nBo,red,\nCy,blue,",
         }) {
        EXPECT_THAT(load(text), ElementsAre("Ana", "Bo", "Cy")) << text;
    }
    EXPECT_THAT(load("Mitglied\nAna\nBo", "mitglied"), ElementsAre("Ana", "Bo"));
}

TEST(NameLists, ReportEveryRowThatIsNotAPlayer) {
    const NameList list = parse_name_table("sep=;\nClass 3\n\nno;name\n1;\"Ana\nPark\"\n2;\n3;Bo\n;Total\n");
    EXPECT_EQ(summarize_name_list(list), "2 players, from Ana Park to Bo; 5 rows skipped");
    Names descriptions;
    std::ranges::transform(list.skipped_rows, std::back_inserter(descriptions), describe_skipped_row);
    EXPECT_THAT(descriptions,
                ElementsAre("line 1, delimiter: sep=;", "line 2, title: Class 3", "line 4, header: no, name",
                            "line 7, no name: 2", "line 9, total: Total"));
}

TEST_F(NameFiles, AmbiguousRowsAreRejectedWithTheirLine) {
    for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"id,who,role\n1,Ana,coach\n2,Bo,player\n3,Cy,keeper",
              "line 3: '2, Bo, player' could be a header"},
             {"Ana,\nBo,\nCy,player\nDi,coach\nEd,coach", "line 3: 'Cy, player' could be a header"},
             {"Ana Park\nBo Chen\nName\nZed Lee\nZoe Kim", "line 3: 'Name' could be a header"},
             {"Class 3\nStudent\nAna\nBo", "line 2: 'Student' could be a header"},
             {"Mitglied\nAna Park\nBo Chen\nCy Diaz", "line 1: 'Mitglied' could be a header"},
             {"Team,Name,Note\nRed,Ana,\nBlue, Inc.,Bo,\nRed,Cy,late",
              "line 3: 'Blue, Inc., Bo' has 4 cells"},
             {"name\nAna\nBo,red\nCy", "line 3: 'Bo, red' has 2 cells"},
             {"name,team\nAna,red\nBo,red\n\nPrinted on Monday",
              "line 5: 'Printed on Monday' could be a note"},
             {"name\nShell\nTotal\nBP", "line 3: 'Total' could be a total or a player"},
         }) {
        EXPECT_THAT(get_load_error(text), HasSubstr(std::string("names.csv: ") + message));
    }
}

TEST_F(NameFiles, WorkbookErrorSuggestsCsv) {
    EXPECT_THAT(get_load_error("PK\x03\x04\x14\xFF"), HasSubstr("Save the sheet as \"CSV UTF-8\""));
    EXPECT_TRUE(is_name_file("class.XLSX"));
}

TEST(NameLists, TextFileIsANameListUnlessItIsAnAtlas) {
    const test::TemporaryDirectory directory;
    EXPECT_TRUE(is_name_file(directory.create_file("class.txt", "Ana\nBo")));
    EXPECT_FALSE(is_name_file(directory.create_file("hero.txt", "{\"frames\": []}")));
    EXPECT_FALSE(is_name_file(directory.create_file("hero.txt", "hero.png\nrun\n  xy: 0, 0")));
}

TEST(LadderSetup, TypedTextIsUnsavedUntilItsDrawIsSaved) {
    LadderSetup entries;
    entries.import_names({{"Ana", "Bo"}}, "class.csv");
    EXPECT_FALSE(entries.has_unsaved_text());
    entries.pending_text.names = "Ana";
    EXPECT_FALSE(entries.apply_pending_text(6));
    EXPECT_TRUE(entries.has_unsaved_text());
    entries.pending_text.names = "Ana\nBo\nCy";
    EXPECT_TRUE(entries.apply_pending_text(6));
    EXPECT_EQ(entries.name_files.size(), 1U);
    entries.mark_saved(LadderDraw({{"Di", "Ed"}, {}}, "1"));
    EXPECT_TRUE(entries.has_unsaved_text());
    entries.mark_saved(entries.create_draw("1", 6));
    EXPECT_FALSE(entries.has_unsaved_text());
}

TEST(DrawFiles, ACsvExportReplacesOnlyAnEarlierExport) {
    const test::TemporaryDirectory directory;
    const auto exported =
        directory.create_file("out.csv", format_draw_csv(LadderDraw({{"Ana", "Bo"}, {}}, "7")));
    EXPECT_NO_THROW(check_csv_destination(exported, {}));
    EXPECT_THAT(
        test::get_exception_message([&] { check_csv_destination(exported, {directory / "./out.csv"}); }),
        HasSubstr("the names were imported from this file"));
    EXPECT_THAT(test::get_exception_message(
                    [&] { check_csv_destination(directory.create_file("class.csv", "Ana\nBo"), {}); }),
                HasSubstr("is not an exported draw"));
}

TEST_F(NameFiles, OtherEncodingsMustBeSpecified) {
    // The last syllable is one that EUC-KR lacks.
    const std::string cp949 = "\xBA\xD2\xB2\xC9\n\x8C\x63";
    EXPECT_THAT(get_load_error(cp949),
                testing::AllOf(HasSubstr("names.csv: the file is not UTF-8"), HasSubstr("--encoding cp949")));
    EXPECT_THAT(load(cp949, "", "CP949"), ElementsAre("불꽃", "똠"));
    EXPECT_THAT(get_load_error(std::string_view("A\0\n\0B\0", 6)), HasSubstr("--encoding"));
    EXPECT_THAT(get_load_error("Bo\n\xBA", "", "cp949"), HasSubstr("the file is not cp949"));
    EXPECT_THAT(get_load_error("김민수\n이서연", "", "cp1252"), HasSubstr("Omit --encoding"));
}

TEST_F(NameFiles, AmbiguousOrOversizedListsAreRejectedWithTheCause) {
    EXPECT_THAT(get_load_error("Roll\nid;first;last\n1;Ana;Kim\n2;Bo;Lee"),
                HasSubstr("The columns are: id, first, last."));
    EXPECT_THAT(get_load_error("name,age\nAna,3\nBo,4", "nick"),
                HasSubstr("no column has the heading 'nick'"));
    EXPECT_THAT(get_load_error("Player,Name\n1,Ana\n2,Bo"), HasSubstr("both 'Player' and 'Name'"));
    EXPECT_THAT(get_load_error("Ana\nBo\nplayer\nDee\nEve"), HasSubstr("could be a header or a player"));
    EXPECT_THAT(get_load_error("name,note\nAna,\"oops\nBo,x\nCy,y"), HasSubstr("never closed"));
    EXPECT_THAT(get_load_error("no,name\n1,Ana\n2,Bo\nno,name\n1,Cy"), HasSubstr("is repeated"));
    for (const char* text : {"Student,Note\nAna\nBo\nCy,late\nDi\nEd", "Ana\nBo, Cy, Di\nEd\nFay"})
        EXPECT_THAT(get_load_error(text), HasSubstr("one name per line")) << text;
    EXPECT_THAT(get_load_error("name,team\nKim, Ana,red\nLee, Bo,blue"),
                HasSubstr("has 3 cells, and the header has 2"));
    EXPECT_THAT(get_load_error("name,age\n"), HasSubstr("no names"));
    EXPECT_THAT(get_load_error(format_names(Names(1001, "Ana"))),
                HasSubstr("line 1001: the list exceeds the limit of 1000"));
    EXPECT_THAT(get_load_error("Ana\n" + std::string(101, 'x')), HasSubstr("100 characters"));
}

TEST(Names, FormattedListsRoundTrip) {
    const Names edge_cases{"name", "a,b",  "x*3", "\"q\"", "Bo",      "Bo",    "a;b",    ",",
                           "이름", "=1+1", "🎆",   "Total", "Student", "sep=x", "a,name", "-"};
    EXPECT_TRUE(test::check_property([&] {
        Names names(static_cast<std::size_t>(test::generate_int(2, 6)));
        for (std::string& name : names) name = *rc::gen::elementOf(edge_cases);
        RC_ASSERT(parse_typed_names(format_names(names)).names == names);
        RC_ASSERT(parse_results(format_results(names)) == names);
    }));
}

TEST(Roster, FillsMissingResultsAndRejectsExcessResults) {
    const Names players{"a", "b", "c"};
    EXPECT_THAT(Roster(players, {}).results, ElementsAre("1", "2", "3"));
    EXPECT_THAT(Roster(players, {"", "coffee"}).results, ElementsAre("pass", "coffee", "pass"));
    EXPECT_THAT(Roster(players, {"", "coffee"}).get_prize_flags(), ElementsAre(false, true, false));
    EXPECT_THAT(Roster(players, {}).get_prize_flags(), ElementsAre(true, false, false));
    EXPECT_THAT(generate_team_results(5, 2), ElementsAre("Team 1", "Team 1", "Team 1", "Team 2", "Team 2"));
    EXPECT_THAT(test::get_exception_message([&] { Roster(players, Names(4, "x")); }),
                HasSubstr("4 results for 3 players"));
    EXPECT_EQ(generate_player_names(40).back(), "AN");
}

TEST(DrawFiles, ExportsEscapeSpreadsheetFormulas) {
    EXPECT_EQ(format_draw_csv(LadderDraw({{"=1+1", "김, \"민\"", "@a", "－1"}, {"+x", "y"}}, "7")),
              "\xEF\xBB\xBFplayer,result\r\n\"'=1+1\",pass\r\n\"김, "
              "\"\"민\"\"\",y\r\n\"'@a\",\"'+x\"\r\n\"'－1\",pass\r\n");
    EXPECT_THAT(format_draw_text(LadderDraw({{"=1+1", "b"}, {}}, "7")), HasSubstr("\"'=1+1\"\t"));
}

TEST(DrawFiles, UnstartedDrawOmitsTheSeed) {
    const test::TemporaryDirectory directory;
    const Roster roster({"Ana", "Bo", "Cy"}, {"coffee"});
    save_draw(LadderDraw(roster, "secret"), directory / "a.ladder");
    EXPECT_THAT(test::read_contents(directory / "a.ladder"), testing::Not(HasSubstr("secret")));
    const LadderDraw reloaded = load_draw(directory / "a.ladder");
    EXPECT_TRUE(reloaded.get_roster() == roster && !reloaded.has_started());
    EXPECT_THAT(reloaded.get_roster().get_explicit_results(), ElementsAre("coffee"));
}

// Do not update the sample: every later release must load it.
TEST(DrawFiles, VersionOneRoundTrips) {
    const LadderDraw draw = load_draw(SOURCE_DIR "/tests/data/samples/draw-v1.ladder");
    EXPECT_THAT(draw.get_roster().players, ElementsAre("김민수", "x*3", "Bo", "Bo"));
    EXPECT_EQ(draw.get_result(2), "커피");
    EXPECT_TRUE(draw.has_started() && draw.is_revealed(0) && !draw.is_revealed(1));
    const test::TemporaryDirectory directory;
    save_draw(draw, directory / "again.ladder");
    std::string text = test::read_contents(directory / "again.ladder");
    EXPECT_EQ(text, test::read_contents(SOURCE_DIR "/tests/data/samples/draw-v1.ladder"));

    const auto get_load_error = [&](const std::string& bytes) {
        return test::get_exception_message([&] { load_draw(directory.create_file("bad.ladder", bytes)); });
    };
    EXPECT_THAT(get_load_error(text.substr(0, text.find('#'))),
                HasSubstr("bad.ladder: the key 'started' is missing"));
    EXPECT_THAT(get_load_error(text.replace(text.find("[0, 2]"), 6, "[0, 0]")),
                HasSubstr("bad.ladder:16: the seed takes 김민수 to column 2"));
}

TEST(Names, TabsDelimitSparseCellsButIndentationDoesNot) {
    EXPECT_EQ(parse_name_table("name\tnote\nAna\t\nLee, Jr.\t\nKim, Sr.\t\nDi\t\n").names,
              (Names{"Ana", "Lee, Jr.", "Kim, Sr.", "Di"}));
    EXPECT_EQ(parse_name_table("Class\n\tno,name\n\t1,Ana\n\t2,Bo\n\t\n").names, (Names{"Ana", "Bo"}));
}

}  // namespace
}  // namespace game
