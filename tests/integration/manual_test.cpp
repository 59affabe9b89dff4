#include <gtest/gtest.h>

#include <sstream>

#include "tests/support/temporary_directory.hpp"

namespace test {
namespace {

std::string remove_indentation(const std::string& text) {
    std::string lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream >> std::ws, line);) lines += line + '\n';
    return lines;
}

TEST(Manual, EveryCppBlockIsAnExcerptOfACompiledFile) {
    namespace fs = std::filesystem;
    std::string sources;
    for (const char* directory : {SOURCE_DIR "/examples", SOURCE_DIR "/game/wander"}) {
        for (const fs::path& file : fs::recursive_directory_iterator(directory))
            sources += is_regular_file(file) ? remove_indentation(read_contents(file)) : "";
    }
    std::vector<fs::path> pages{fs::directory_iterator(SOURCE_DIR "/docs"), {}};
    pages.insert(pages.end(), {SOURCE_DIR "/README.md", SOURCE_DIR "/README.ko.md"});
    constexpr std::string_view fence = "```cpp\n";
    int block_count = 0;
    for (const fs::path& page : pages) {
        const std::string text = page.extension() == ".md" ? read_contents(page) : "";
        for (std::size_t start = 0; (start = text.find(fence, start)) != std::string::npos; ++block_count) {
            start += fence.size();
            const std::string block = remove_indentation(text.substr(start, text.find("```", start) - start));
            EXPECT_TRUE(sources.contains(block)) << page << " has\n" << block;
        }
    }
    EXPECT_GE(block_count, 8);
}

}  // namespace
}  // namespace test
