#include "bulkkot/io/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using test::get_exception_message;
using testing::HasSubstr;

TEST(Files, WriteCreatesDirectoriesAndKeepsLinksAndPermissions) {
    const test::TemporaryDirectory scratch;
    write_file(scratch / "새 폴더/a.txt", "old");
    fs::permissions(scratch / "새 폴더/a.txt", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(scratch / "새 폴더/a.txt", scratch / "link");
    write_file(scratch / "link", "new");
    EXPECT_TRUE(fs::is_symlink(scratch / "link"));
    EXPECT_EQ(read_file(scratch / "새 폴더/a.txt", 3), "new");
    EXPECT_EQ(fs::status(scratch / "link").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, FailedWriteKeepsTheOldFileAndLeavesNoTemporaryFile) {
    const test::TemporaryDirectory scratch;
    const fs::path file = scratch.create_file("kept", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tiny{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const std::string failure = get_exception_message([&] { write_file(file, std::string(1000, 'x')); });
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(failure, HasSubstr("kept: cannot write it"));
    EXPECT_EQ(test::read_contents(file), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.get_path()), {}), 1);
}

TEST(Files, ExpandHomeInvertsAbbreviateHome) {
    EXPECT_EQ(abbreviate_home(get_home_directory() / "a/b.toml"), "~/a/b.toml");
    for (const fs::path& path :
         {get_home_directory() / "a", get_home_directory().parent_path() / "other", fs::path("near.toml")}) {
        EXPECT_EQ(expand_home(abbreviate_home(path)), path);
    }
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const test::TemporaryDirectory scratch;
    mkfifo((scratch / "pipe").c_str(), S_IRWXU);
    EXPECT_THAT(get_exception_message([&] { read_file(scratch / "gone", 9); }),
                HasSubstr("gone: cannot read it: No such file"));
    EXPECT_THAT(get_exception_message([&] { read_file(scratch.get_path(), 9); }),
                HasSubstr("this is a directory"));
    EXPECT_THAT(get_exception_message([&] { read_file(scratch / "pipe", 9); }),
                HasSubstr("pipe: this is a device or a pipe"));
    EXPECT_THAT(get_exception_message([&] { write_file(scratch / "pipe", ""); }),
                HasSubstr("pipe: this is a device or a pipe"));
    EXPECT_THAT(get_exception_message([&] { read_file(scratch.create_file("big", "1234"), 3); }),
                HasSubstr("over the limit of 3 bytes"));
}

}  // namespace
}  // namespace bulkkot
