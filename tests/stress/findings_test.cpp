#include <gmock/gmock.h>

#include "tests/fuzz/readers.hpp"

namespace test {
namespace {

TEST(Fuzzing, EachReaderAcceptsItsSeedAndRejectsInvalidBytes) {
    const FuzzTargets targets;
    for (const auto& [reader, seed] :
         std::initializer_list<std::pair<const char*, std::string>>{{"image", "images/lzw.tif"},
                                                                    {"bare", "poses.pixels"},
                                                                    {"json", "sheets/phaser.json"},
                                                                    {"sparrow", "sheets/sparrow.xml"},
                                                                    {"gdx", "sheets/gdx.atlas"},
                                                                    {"effect", "effect-v1.toml"},
                                                                    {"designer", "spark.plist"},
                                                                    {"show", "show-v1.toml"},
                                                                    {"settings", "settings-v1.toml"},
                                                                    {"score", "hide-v1.toml"},
                                                                    {"names", "names.csv"},
                                                                    {"draw", "draw-v1.ladder"},
                                                                    {"replay", "run-v1.replay"}}) {
        EXPECT_TRUE(targets.run_reader(reader, read_contents(SOURCE_DIR "/tests/data/samples/" + seed)))
            << reader;
        EXPECT_FALSE(targets.run_reader(reader, "\xFF")) << reader;
    }
}

TEST(Fuzzing, RegressionInputsPass) {
    const FuzzTargets targets;
    for (const std::filesystem::path& file :
         std::filesystem::directory_iterator(SOURCE_DIR "/tests/fuzz/findings")) {
        const std::string name = file.filename().string();
        EXPECT_NO_THROW(
            static_cast<void>(targets.run_reader(name.substr(0, name.find('-')), read_contents(file))))
            << name;
    }
}

}  // namespace
}  // namespace test
