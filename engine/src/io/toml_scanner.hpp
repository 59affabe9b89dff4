#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkkot {

/// Scans TOML text before it is parsed. It collects the comments, which toml++ discards, and rejects input
/// that would exhaust the stack or memory. Line indices start at 0, and each comment is returned once.
class TomlScanner {
public:
    static constexpr int max_values = 500'000;

    /// Throws Error, prefixed with `name` and the line. `text` must outlive the scanner.
    TomlScanner(std::string_view text, std::string_view name);

    /// Returns the whole-line comments above line `first` and all comments in [`first`, `end`), each with a
    /// newline.
    std::string take_comments(std::size_t first, std::size_t end);
    std::string take_closing_comments() { return take_comments(lines_.size(), lines_.size()); }

private:
    struct Line {
        std::string_view comment{};
        bool has_no_tokens = true;
    };

    std::vector<Line> lines_{1};
};

}  // namespace bulkkot
