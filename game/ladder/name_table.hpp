#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/ladder/entry_text.hpp"

// The first stage of parsing a name list: splitting its text into rows and cells.

namespace game {

/// The most rows that may precede a header.
inline constexpr std::size_t max_title_count = 20;

struct NameRow {
    std::size_t line;
    /// The source text of its first line.
    std::string source;
    Names cells;
    /// The cells that are not empty. There is at least one.
    Names values;
    bool follows_empty_row;
    /// A typed name in quotation marks, which is never a heading or a total.
    bool is_literal;
};

struct NameTable {
    /// The heading of the names, from `--column`. If it is empty, the known headings apply.
    std::string_view column;
    /// Whether the text was typed or pasted, and not read from a file.
    bool is_typed;
    char delimiter = ',';
    /// The first line, if it is of the form "sep=;".
    std::optional<std::string> delimiter_hint{};
    /// Without empty rows.
    std::vector<NameRow> rows{};
};

/// Detects the delimiter and normalizes every cell. Throws Error if `text` is not valid CSV or is too long.
NameTable split_name_table(std::string_view text, std::string_view column, bool is_typed);
/// Excel reads a first line of "sep=;" as the delimiter.
std::optional<char> parse_delimiter_hint(std::string_view line);

/// Returns the values of `row` for a message.
std::string format_row(const NameRow& row);
/// Throws Error with the line of `row` and `cause`.
[[noreturn]] void reject_row(const NameRow& row, std::string_view cause);

}  // namespace game
