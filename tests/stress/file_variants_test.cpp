#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <clocale>
#include <regex>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/game.hpp"
#include "tests/stress/parsed_content.hpp"
#include "tests/stress/scoped_environment_variable.hpp"
#include "tests/support/process.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

std::string replace_all(const std::string& text, const char* pattern, const std::string& replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

/// Reverses the order of each sequence of adjacent matches of `pattern`.
std::string reverse_adjacent_matches(const std::string& text, const char* pattern) {
    const std::regex item_pattern(pattern);
    std::string result;
    std::string reversed;
    std::string remaining = text;
    for (std::smatch match; std::regex_search(remaining, match, item_pattern); remaining = match.suffix()) {
        if (match.position() > 0) result += std::exchange(reversed, {}) + match.prefix().str();
        reversed.insert(0, match.str());
    }
    return result + reversed + remaining;
}

/// Equivalent variants of a sample of each text format must parse to the same content.
struct FileVariants : testing::TestWithParam<std::string> {
    TemporaryDirectory temporary_directory;
    fs::path file = copy_samples(temporary_directory / "clean") / GetParam();
    std::string original_text = read_contents(file);
    std::string expected = describe_parsed_content(file);

    [[nodiscard]] bool has_extension(std::initializer_list<std::string_view> extensions) const {
        return std::ranges::count(extensions, file.extension()) > 0;
    }
    [[nodiscard]] bool is_xml() const { return has_extension({".xml", ".pex", ".plist"}); }
    [[nodiscard]] bool is_json() const { return has_extension({".json", ".replay"}); }
    [[nodiscard]] bool is_toml() const { return has_extension({".toml", ".ladder"}); }

    void expect_same(const char* change, const std::string& text) const {
        SCOPED_TRACE(change);
        ASSERT_NE(text, original_text);
        bulkkot::write_file(file, text);
        EXPECT_EQ(describe_parsed_content(file), expected);
    }

    void expect_same_in_utf16() const {
        const std::u32string code_points =
            bulkkot::decode_utf8(replace_all(original_text, "(UTF|utf)-8", "UTF-16"));
        for (const bool big_endian : {false, true}) {
            std::string bytes;
            for (const char32_t character : U'\uFEFF' + code_points) {
                for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
                    bytes += static_cast<char>(character >> shift);
            }
            expect_same("UTF-16", bytes);
            if (is_xml()) expect_same("UTF-16 with only its declaration", bytes.substr(2));
        }
    }

    void expect_same_with_float_literals() const {
        const char* integer_pattern =
            is_xml() ? R"(((?:=")|<integer>|<real>)(-?\d+)(?=["<]))" : R"(([:=,\[] ?)(-?\d+)(?=[,\]}\n]))";
        expect_same("1.0", replace_all(original_text, integer_pattern, "$1$2.0"));
        expect_same("1e0", replace_all(original_text, integer_pattern, "$1$2e0"));
    }
};

TEST_P(FileVariants, IgnoreEncodingAndWhitespace) {
    expect_same("BOM", "\xEF\xBB\xBF" + original_text);
    expect_same("CRLF", replace_all(original_text, "\n", "\r\n"));
    expect_same("no final newline", original_text.substr(0, original_text.size() - 1));
    expect_same("blank lines at the end", original_text + "\n \n");
    expect_same("indents and trailing spaces", replace_all(original_text, "\n", "  \n\t"));
    // TOML allows neither CR line endings nor UTF-16.
    if (is_toml()) return;
    expect_same("CR", replace_all(original_text, "\n", "\r"));
    expect_same_in_utf16();
}

TEST_P(FileVariants, IgnoreKeyOrderAndNumberFormat) {
    if (has_extension({".csv"}))
        return expect_same("columns in another order",
                           replace_all(original_text, R"((\w+),(.*),(\w+)\n)", "$2,$3,$1\n"));
    if (has_extension({".txt"}))
        return expect_same("on one line", replace_all(original_text, "\n(.)", ", $1"));
    expect_same_with_float_literals();
    if (is_json()) {
        expect_same("keys in another order, with no spaces", nlohmann::json::parse(original_text).dump());
    } else if (is_toml()) {
        expect_same("no spaces", replace_all(original_text, " = ", "="));
        expect_same("keys in another order",
                    reverse_adjacent_matches(original_text, R"((#.*\n)*\w+ = (\[\n[^\]]*\]|.*)\n)"));
    } else {
        const char* item_pattern = has_extension({".xml"})     ? R"( (?!version|encoding)\w+="[^"]*")"
                                   : has_extension({".pex"})   ? R"(  <\w.*\n)"
                                   : has_extension({".plist"}) ? R"(<key>\w+</key>\s*<\w+>[^<]*</\w+>\s*)"
                                                               : R"(  \w+:.*\n)";
        expect_same("keys in another order", reverse_adjacent_matches(original_text, item_pattern));
    }
}

TEST_P(FileVariants, OpenInAnyDirectoryWithAnUppercaseExtension) {
    const fs::path moved = copy_samples(temporary_directory / "새 폴더 (2)") / GetParam();
    std::string extension = file.extension();
    for (char& character : extension) character = static_cast<char>(std::toupper(character));
    const fs::path uppercase_path = fs::path(moved).replace_extension(extension);
    rename(moved, uppercase_path);
    EXPECT_EQ(describe_parsed_content(uppercase_path), expected);
    if (has_extension({".txt"}) || GetParam().starts_with("settings") || GetParam().starts_with("hide"))
        return;
    EXPECT_EQ(game::create_game().open_file(uppercase_path).name, game::create_game().open_file(file).name);
}

// `describe_parsed_content` serializes most formats, so this also tests the writers.
TEST_P(FileVariants, IgnoreADecimalCommaLocale) {
    const ScopedEnvironmentVariable locales("LOCPATH", BUILD_DIR "/tests/locales");
    const std::locale previous_locale = std::locale::global(std::locale("de_DE"));
    const char decimal_point = *std::localeconv()->decimal_point;
    const std::string actual = describe_parsed_content(file);
    std::locale::global(previous_locale);
    ASSERT_EQ(decimal_point, ',');
    EXPECT_EQ(actual, expected);
}

INSTANTIATE_TEST_SUITE_P(, FileVariants,
                         testing::Values("sheets/aseprite.json", "sheets/phaser.json", "sheets/sparrow.xml",
                                         "sheets/gdx.atlas", "effect-v1.toml", "spark.pex", "spark.plist",
                                         "show-v1.toml", "settings-v1.toml", "hide-v1.toml", "names.csv",
                                         "names.txt", "draw-v1.ladder", "run-v1.replay"),
                         [](const auto& test) { return replace_all(test.param, R"(\W)", "_"); });

TEST(ImagePath, MayHaveBackslashesAndTheWrongLetterCaseInEveryFormat) {
    const TemporaryDirectory temporary_directory;
    const fs::path directory = copy_samples(temporary_directory.get_path());
    bulkkot::write_file(directory / "effect.toml", "[[emitter]]\ntexture = 'sheets/art/page.png'");
    bulkkot::write_file(directory / "settings.toml", "wander.sheet = 'sheets/art/page.png'");
    for (const char* name : {"sheets/aseprite.json", "sheets/sparrow.xml", "sheets/gdx.atlas", "spark.pex",
                             "effect.toml", "settings.toml"}) {
        const fs::path file = directory / name;
        const std::string expected = describe_parsed_content(file);
        bulkkot::write_file(
            file, replace_all(read_contents(file), "art/page.png",
                              file.extension() == ".json" ? R"(art\\Page.PNG)" : R"(art\Page.PNG)"));
        EXPECT_EQ(describe_parsed_content(file), expected) << name;
    }
}

TEST(ImagePath, UnescapedBackslashInTomlIsReported) {
    const TemporaryDirectory temporary_directory;
    for (const std::string path :
         {R"(art\spark.png)", R"(art\textures\fire.png)", R"(C:\Users\me\fire.png)"}) {
        EXPECT_THAT(get_exception_message([&] {
                        describe_parsed_content(temporary_directory.create_file(
                            "effect.toml", "[[emitter]]\ntexture = \"" + path + '"'));
                    }),
                    testing::AllOf(testing::HasSubstr("effect.toml:2: "),
                                   testing::HasSubstr("a backslash is an escape")));
    }
}

}  // namespace
}  // namespace test
