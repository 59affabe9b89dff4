#include "game/ladder/name_table.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/csv.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/ladder/name_keywords.hpp"

namespace game {
namespace {

constexpr std::size_t max_name_row_count = 10'000;
/// A comma is last because it is the likeliest to be part of a name.
constexpr std::string_view delimiters = "\t;,";

bool has_unquoted_delimiter(std::string_view line, char delimiter) {
    bool is_quoted = false;
    return std::ranges::any_of(bulkkot::trim(line), [&](char byte) {
        is_quoted = is_quoted != (byte == '"');
        return !is_quoted && byte == delimiter;
    });
}

/// Returns the delimiter of the header or, without one, of the largest number of lines.
char detect_delimiter(std::span<const std::string_view> lines, std::string_view column) {
    const auto is_heading = [&](std::string_view cell) {
        return classify_heading(cell, column) > HeadingKind::label;
    };
    for (const std::string_view line : lines | std::views::take(2 * max_title_count)) {
        for (const char delimiter : delimiters) {
            if (has_unquoted_delimiter(line, delimiter) &&
                std::ranges::any_of(bulkkot::split(line, delimiter), is_heading))
                return delimiter;
        }
    }
    const auto count_lines = [&](char delimiter) {
        return std::ranges::count_if(
            lines, [&](std::string_view line) { return has_unquoted_delimiter(line, delimiter); });
    };
    const char delimiter = std::ranges::max(delimiters, {}, count_lines);
    return count_lines(delimiter) > 0 ? delimiter : ',';
}

}  // namespace

NameTable split_name_table(std::string_view text, std::string_view column, bool is_typed) {
    const std::string normalized = bulkkot::normalize_line_endings(text);
    const std::vector<std::string_view> lines = bulkkot::split(normalized, '\n');
    const std::optional<char> hint = parse_delimiter_hint(lines.front());
    NameTable table{column, is_typed, hint ? *hint : detect_delimiter(lines, column)};
    if (hint) table.delimiter_hint = lines.front();

    std::size_t next_line = hint ? 2 : 1;
    for (const auto& [line, cells] : bulkkot::parse_csv(normalized, table.delimiter)) {
        const std::string_view source = lines[line - 1];
        NameRow row{
            .line = line,
            .source = std::string(source),
            .cells = cells | std::views::transform(bulkkot::normalize_text) | std::ranges::to<Names>(),
            .values = {},
            .follows_empty_row = line > next_line,
            .is_literal = is_typed && cells.size() == 1 && source.starts_with('"')};
        std::ranges::remove_copy(row.cells, std::back_inserter(row.values), "");
        if (row.values.empty() || (hint && line == 1)) continue;
        if (table.rows.size() == max_name_row_count) reject_row(row, describe_entry_limit());
        next_line = line + 1 + static_cast<std::size_t>(std::ranges::count(cells | std::views::join, '\n'));
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::optional<char> parse_delimiter_hint(std::string_view line) {
    line = line.substr(line.starts_with('"') ? 1 : 0);
    const bool is_hint = line.size() > 4 && bulkkot::to_lower(line.substr(0, 4)) == "sep=" &&
                         line.find_first_not_of("\"\t;, ", 5) == std::string_view::npos;
    return is_hint ? std::optional(line[4]) : std::nullopt;
}

std::string format_row(const NameRow& row) {
    return bulkkot::truncate_utf8(bulkkot::join(row.values, ", "), 200);
}

void reject_row(const NameRow& row, std::string_view cause) {
    throw bulkkot::Error(std::format("line {}: {}", row.line, cause));
}

}  // namespace game
