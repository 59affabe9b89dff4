#include "bulkkot/io/file_watcher.hpp"

#include <gtest/gtest.h>

#include "bulkkot/core/error.hpp"
#include "bulkkot/io/files.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

struct HotReload : testing::Test {
    test::TemporaryDirectory directory;
    std::filesystem::path file = directory.create_file("asset.txt", "1");
    std::filesystem::path other_file = directory.create_file("other.txt", "1");
    FileWatcher watcher;
    std::vector<std::vector<std::filesystem::path>> reloads;

    HotReload() { watcher.set_files({file, other_file}); }

    void poll_files(int call_count, bool should_fail = false) {
        for (int index = 0; index < call_count; ++index) {
            watcher.reload_changed([&](const auto& files) {
                reloads.push_back(files);
                if (should_fail) throw Error("invalid asset");
            });
        }
    }
};

TEST_F(HotReload, ReportsEachChangeOnceAndIgnoresItsOwnSave) {
    write_file(file, "22");
    write_file(other_file, "22");
    watcher.update_stamp(other_file);
    poll_files(100);
    EXPECT_EQ(reloads, decltype(reloads){{file}});
}

TEST_F(HotReload, KeepsTheErrorUntilARetrySucceeds) {
    write_file(file, "22");
    poll_files(1, true);
    poll_files(59);
    EXPECT_EQ(watcher.get_error(), "invalid asset");
    poll_files(1);
    EXPECT_EQ(watcher.get_error(), "");
    poll_files(100);
    EXPECT_EQ(reloads.size(), 2U);
}

TEST_F(HotReload, PassesAFailedFileAgainWithTheNextChange) {
    write_file(file, "22");
    poll_files(1, true);
    write_file(other_file, "22");
    poll_files(1);
    EXPECT_EQ(reloads.back(), (std::vector{file, other_file}));
}

TEST_F(HotReload, ClearsTheErrorOfAFileThatIsNoLongerWatched) {
    write_file(file, "22");
    poll_files(1, true);
    watcher.set_files({other_file});
    EXPECT_EQ(watcher.get_error(), "");
}

}  // namespace
}  // namespace bulkkot
