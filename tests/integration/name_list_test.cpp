#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace test {
namespace {

using testing::HasSubstr;

struct NameListCommand : testing::Test {
    TemporaryDirectory directory;
    std::optional<Process> process;
    /// "불꽃" and "Bo" under the heading "who".
    std::string cp949_list =
        directory.create_file("list.csv", "no,who\n1,\xBA\xD2\xB2\xC9\n2,Bo\n3,\n").filename();

    int run_program(Arguments arguments) {
        arguments.insert(arguments.begin(), program_path);
        return process.emplace(arguments, Arguments(), directory.get_path()).wait_for_exit();
    }
};

TEST_F(NameListCommand, ReportsPlayersAndSkippedRowsOnStandardError) {
    ASSERT_EQ(run_program({"--seed", "7", "ladder", "--names", cp949_list, "--encoding", "cp949", "--column",
                           "who", "--csv"}),
              0);
    EXPECT_EQ(process->read_stdout(), "\xEF\xBB\xBFplayer,result\r\n불꽃,1\r\nBo,2\r\n");
    EXPECT_EQ(process->read_stderr(),
              "list.csv: 2 players, from 불꽃 to Bo; 2 rows skipped\n  line 1, header: no, who\n  line 4, no "
              "name: 3\n");
}

TEST_F(NameListCommand, ListAsSceneArgumentAcceptsEncodingAndColumn) {
    EXPECT_EQ(run_program({cp949_list, "--encoding", "cp949", "--column", "who"}), 1);
    EXPECT_THAT(process->read_stderr(),
                testing::AllOf(HasSubstr("2 players, from 불꽃"), HasSubstr("no display")));
    EXPECT_EQ(run_program({"render", cp949_list, "--encoding", "cp949", "--column", "who", "--at", "0", "-o",
                           "a.png"}),
              0);
    EXPECT_EQ(run_program({"wander", "--column", "who"}), 2);
    EXPECT_THAT(process->read_stderr(), HasSubstr("are for a list of names"));
}

TEST_F(NameListCommand, AnArgumentRepeatsUnlessItIsAMaskedNumber) {
    ASSERT_EQ(run_program({"ladder", "Ana*2", "010****0123", "010****123", "--json"}), 0);
    EXPECT_EQ(nlohmann::json::parse(process->read_stdout())["players"].get<Arguments>(),
              (Arguments{"Ana", "Ana", "010****0123", "010****123"}));
}

TEST_F(NameListCommand, CsvDrawReportsItsRandomSeed) {
    ASSERT_EQ(run_program({"ladder", "Ana", "Bo", "--csv"}), 0);
    EXPECT_THAT(process->read_stderr(), testing::MatchesRegex("Seed: [0-9a-f]{32}\n"));
}

}  // namespace
}  // namespace test
