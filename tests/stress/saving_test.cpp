#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <regex>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/game.hpp"
#include "game/hide/best_score.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/sheet_viewer/sheet_document.hpp"
#include "io/settings.hpp"
#include "runtime/replay.hpp"
#include "tests/stress/parsed_content.hpp"
#include "tests/support/process.hpp"
#include "tools/recording/signal_guard.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

struct Saving : testing::Test {
    TemporaryDirectory temporary_directory;
    fs::path directory = copy_samples(temporary_directory.get_path());
    bulkkot::Game game = game::create_game();
    bulkkot::Sheet sheet = bulkkot::load_sheet(directory / "sheets/aseprite.json");
    bulkkot::Replay replay = bulkkot::load_replay(directory / "run-v1.replay");

    /// Each function overwrites its file with different content.
    std::map<std::string, std::function<void(const fs::path&)>> savers{
        {"settings-v1.toml", [&](const fs::path& file) { save_settings(game.parameters, file); }},
        {"effect-v1.toml", [](const fs::path& file) { bulkkot::save_effect({{{.burst = 7}}}, file); }},
        {"hide-v1.toml", [](const fs::path& file) { game::BestScore(file).record(99'999); }},
        {"draw-v1.ladder",
         [](const fs::path& file) {
             game::save_draw({{{"A", "B"}, {}}, "1"}, file);
         }},
        {"run-v1.replay", [&](const fs::path& file) { save_replay(replay, file); }},
        {"dot.png", [&](const fs::path& file) { save_png(sheet.pages[0], file); }},
        {"out.json", [&](const fs::path& file) { export_sheet(sheet, file); }}};

    Saving() { export_sheet(bulkkot::load_sheet(directory / "sheets/gdx.atlas"), directory / "out.json"); }

    [[nodiscard]] std::map<fs::path, std::string> read_all_files() const {
        std::map<fs::path, std::string> files;
        for (const fs::path& file : fs::recursive_directory_iterator(directory))
            files[file] = is_directory(file) ? "" : read_contents(file);
        return files;
    }

    /// Runs `action` with a file size limit of 12 bytes, which simulates a full disk.
    static void run_with_full_disk(void (*on_overflow)(int), const std::function<void()>& action) {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit limit{12, before.rlim_max};
        const auto handler = std::signal(SIGXFSZ, on_overflow);
        setrlimit(RLIMIT_FSIZE, &limit);
        action();
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
    }

    void expect_overwrite_rejected(const Arguments& command) const {
        const auto before = read_all_files();
        Process process(command, {}, directory);
        EXPECT_EQ(process.wait_for_exit(), 2);
        EXPECT_THAT(process.read_stderr(), testing::HasSubstr("this is the file that"));
        EXPECT_TRUE(read_all_files() == before);
    }
};

TEST_F(Saving, FullDiskIsReportedAndChangesNoFile) {
    const auto before = read_all_files();
    for (const auto& saver : savers) {
        std::string message;
        run_with_full_disk(SIG_IGN, [&] {
            message = get_exception_message([&] { saver.second(directory / saver.first); });
        });
        EXPECT_THAT(message, testing::AllOf(testing::HasSubstr(fs::path(saver.first).stem().string()),
                                            testing::HasSubstr("cannot write it")));
    }
    EXPECT_TRUE(read_all_files() == before);
}

TEST_F(Saving, KillDuringAWriteKeepsTheExistingFile) {
    const auto before = read_all_files();
    for (const auto& saver : savers) {
        const pid_t child = fork();
        if (child == 0) {
            run_with_full_disk(
                [](int) { raise(SIGKILL); },
                [&] { get_exception_message([&] { saver.second(directory / saver.first); }); });
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << saver.first;
    }
    for (const auto& [file, bytes] : before)
        EXPECT_TRUE(is_directory(file) || read_contents(file) == bytes) << file;
}

TEST_F(Saving, NewerFileVersionIsRejectedAndNotOverwritten) {
    for (const std::string name : {"settings-v1.toml", "effect-v1.toml", "show-v1.toml", "hide-v1.toml",
                                   "draw-v1.ladder", "run-v1.replay"}) {
        const std::string newer =
            std::regex_replace(read_contents(directory / name), std::regex("(version\"? ?[:=] ?)1"), "$012");
        const fs::path file = temporary_directory.create_file(name, newer);
        const auto has_name_and_version =
            testing::AllOf(testing::HasSubstr(name), testing::HasSubstr("version 2"));
        EXPECT_THAT(get_exception_message([&] { describe_parsed_content(file); }), has_name_and_version);
        // Shows are never saved, and a replay is always saved under a new name.
        if (name.starts_with("show") || name.starts_with("run")) continue;
        EXPECT_THAT(get_exception_message([&] { savers.at(name)(file); }), has_name_and_version);
        EXPECT_EQ(read_contents(file), newer);
    }
}

TEST_F(Saving, OutputNeverOverwritesAnIndirectInput) {
    const std::string page = "sheets/art/page.png";
    expect_overwrite_rejected({program_path, "render", "wander", "--set", "wander.sheet=sheets/gdx.atlas",
                               "--at", "0", "-o", page});
    expect_overwrite_rejected({program_path, "profile", "hide", "--set", "wander.sheet=sheets/phaser.json",
                               "--trace", "sheets/aseprite.json"});
    expect_overwrite_rejected({program_path, "render", "show-v1.toml", "--at", "0", "-o", "dot.png"});
    replay.events.back().settings["wander.sheet"] = directory / "sheets/sparrow.xml";
    save_replay(replay, directory / "custom-sheet.replay");
    expect_overwrite_rejected({program_path, "render", "custom-sheet.replay", "--at", "1", "-o", page});

    copy_file(BUILD_DIR "/examples/sprite", directory / "game");
    copy_file(SOURCE_DIR "/assets/fox.png", directory / "fox.png");
    expect_overwrite_rejected({directory / "game", "render", "--at", "0", "-o", "fox.png"});
}

TEST_F(Saving, ExportConfirmsBeforeOverwritingAnEditedPage) {
    game::SheetDocument document(directory / "sheets/gdx.atlas");
    document.export_atlas();
    EXPECT_FALSE(document.would_overwrite());
    save_png(bulkkot::Image({3, 3}), bulkkot::get_page_file(document.destination));
    EXPECT_TRUE(document.would_lose_page_edits());
    EXPECT_THROW(document.export_atlas(), bulkkot::Error);
    document.export_atlas(bulkkot::EditedPage::replace);
    EXPECT_FALSE(document.would_lose_page_edits());
}

TEST_F(Saving, FileSizeLimitIsAnErrorAndNotASignal) {
    const auto before = read_all_files();
    Process process({"sh", "-c", "ulimit -f 1; exec \"$@\"", "sh", program_path, "render", "wander", "--at",
                     "0", "-o", "dot.png"},
                    {}, directory);
    EXPECT_EQ(process.wait_for_exit(), 1);
    EXPECT_THAT(process.read_stderr(), testing::HasSubstr("dot.png: cannot write it: File too large"));
    std::string message;
    run_with_full_disk(SIG_DFL, [&] {
        message = get_exception_message([&] { savers.at("dot.png")(directory / "dot.png"); });
    });
    EXPECT_THAT(message, testing::HasSubstr("cannot write it"));
    EXPECT_TRUE(read_all_files() == before);
}

TEST(SignalGuard, DefersSigintUnlessItRepeatsLater) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto raise_signals = [] {
        const bulkkot::SignalGuard guard;
        raise(SIGINT);
        raise(SIGINT);
        std::fputs(bulkkot::SignalGuard::is_interrupted() ? "deferred" : "", stderr);
        sleep(2);
        raise(SIGINT);
    };
    EXPECT_EXIT(raise_signals(), testing::KilledBySignal(SIGINT), "deferred");
}

}  // namespace
}  // namespace test
