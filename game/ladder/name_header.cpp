#include "game/ladder/name_header.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "bulkkot/core/strings.hpp"
#include "game/ladder/name_keywords.hpp"

namespace game {
namespace {

HeadingKind classify_row(const NameTable& table, const NameRow& row) {
    // "Name:, Mr Kim" is a field of a form.
    const bool is_form_field = row.values.front().ends_with(':') && !row.values.back().ends_with(':');
    if (row.is_literal || is_form_field) return HeadingKind::none;
    HeadingKind kind = HeadingKind::none;
    for (const std::string& value : row.values) kind = std::max(kind, classify_heading(value, table.column));
    return kind == HeadingKind::label && row.values.size() > 1 ? HeadingKind::none : kind;
}

[[noreturn]] void reject_ambiguous_header(const NameRow& row) {
    reject_row(row,
               std::format("'{}' could be a header or a player. Start the list with a header row that has "
                           "a column 'name'.",
                           format_row(row)));
}

/// Whether the rows above the heading at `index` cannot be players.
bool has_only_titles_above(const NameTable& table, std::size_t index) {
    if (index == 0 || !table.column.empty()) return true;
    const NameRow& header = table.rows[index];
    const bool are_narrower =
        std::ranges::all_of(std::span(table.rows).first(index), [&](const NameRow& row) {
            return row.values.size() < header.values.size() || classify_row(table, row) != HeadingKind::none;
        });
    if (classify_row(table, header) == HeadingKind::player)
        return are_narrower && (header.follows_empty_row || index == 1);
    return index <= max_title_count && (are_narrower || header.follows_empty_row);
}

/// Throws Error if a non-empty table with no known heading seems to have another header.
void check_missing_header(const NameTable& table) {
    const std::vector<NameRow>& rows = table.rows;
    if (!table.column.empty() || (rows.size() > 1 && rows.front().values.size() > 1))
        reject_unknown_columns(table);
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if ((i == 1 || rows[i].follows_empty_row) && classify_row(table, rows[i]) == HeadingKind::label)
            reject_ambiguous_header(rows[i]);
    }
    // For example, a single word above full names, phone numbers or email addresses.
    for (const std::string_view characters : {" ", "0123456789", "@"}) {
        const auto lacks_characters = [&](const NameRow& row) {
            return row.values.front().find_first_of(characters) == std::string::npos;
        };
        if (!table.is_typed && rows.size() > 3 && lacks_characters(rows.front()) &&
            std::ranges::count_if(rows, lacks_characters) == 1)
            reject_ambiguous_header(rows.front());
    }
}

}  // namespace

std::optional<std::size_t> find_header_row(const NameTable& table) {
    const std::vector<NameRow>& rows = table.rows;
    if (rows.empty()) return std::nullopt;
    const auto has_heading = [&](const NameRow& row) {
        return classify_row(table, row) > HeadingKind::label;
    };
    // A row whose only value is a heading may be the title of a table, so rows with more values come first.
    auto header = std::ranges::find_if(
        rows, [&](const NameRow& row) { return row.values.size() > 1 && has_heading(row); });
    if (header == rows.end()) header = std::ranges::find_if(rows, has_heading);
    if (header == rows.end()) {
        if (classify_row(table, rows.front()) == HeadingKind::label) return 0;
        check_missing_header(table);
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(header - rows.begin());
    if (!has_only_titles_above(table, index)) reject_ambiguous_header(*header);
    return index;
}

std::size_t find_name_column(const NameTable& table, const NameRow& header) {
    // "Player" and "Name" have the same rank.
    const auto get_rank = [&](const std::string& cell) {
        return std::min(classify_heading(cell, table.column), HeadingKind::player);
    };
    const auto first = std::ranges::max_element(header.cells, {}, get_rank);
    const auto second = std::ranges::find(first + 1, header.cells.end(), get_rank(*first), get_rank);
    if (second != header.cells.end())
        reject_row(header,
                   std::format("both '{}' and '{}' could be the name column. Select one with --column, or "
                               "rename one.",
                               *first, *second));
    return static_cast<std::size_t>(first - header.cells.begin());
}

void reject_unknown_columns(const NameTable& table) {
    const NameRow& widest_row =
        *std::ranges::max_element(table.rows, {}, [](const NameRow& row) { return row.values.size(); });
    const std::string heading = table.column.empty()
                                    ? "name, player, 이름 or 성명"
                                    : std::format("'{}'", bulkkot::to_printable(table.column));
    reject_row(widest_row,
               std::format("no column has the heading {}. The columns are: {}. Rename one to 'name', "
                           "select one with --column, or write one name per line.",
                           heading, format_row(widest_row)));
}

}  // namespace game
