#include "game/ladder/name_list.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <ranges>
#include <span>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/csv.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/ladder/ladder.hpp"
#include "game/ladder/name_header.hpp"
#include "game/ladder/name_keywords.hpp"

namespace game {
namespace {

/// Whether `name` is empty or only punctuation, such as "-".
bool is_placeholder(std::string_view name) {
    return name.find_first_not_of(" -_=.*?/#`~") == std::string_view::npos;
}

/// Whether `row` is separated from the rows of `body` above it, and is the first with only one value.
bool is_possible_footnote(const NameRow& row, std::span<const NameRow> body) {
    const auto has_one_value = [](const NameRow& other) { return other.values.size() == 1; };
    return row.follows_empty_row && &row != body.data() && has_one_value(row) &&
           std::none_of(body.data(), &row, has_one_value);
}

/// Turns the rows of a table into players and skipped rows.
class NameListReader {
public:
    explicit NameListReader(NameTable table) : table_(std::move(table)) {}

    NameList read() {
        if (table_.delimiter_hint)
            list_.skipped_rows.push_back({1, bulkkot::to_printable(*table_.delimiter_hint), "delimiter"});
        const std::span<const NameRow> rows = table_.rows;
        const std::optional<std::size_t> header_index = find_header_row(table_);
        for (std::size_t i = 0; header_index && i <= *header_index; ++i)
            skip_row(rows[i], i == *header_index ? "header" : "title");

        const NameRow* header = header_index ? &rows[*header_index] : nullptr;
        const std::span body = rows.subspan(header_index ? *header_index + 1 : 0);
        if (header != nullptr && header->cells.size() > 1) {
            read_table(*header, body);
        } else {
            read_single_column(header, body);
        }
        return std::move(list_);
    }

private:
    void read_table(const NameRow& header, std::span<const NameRow> body) {
        const std::size_t name_index = find_name_column(table_, header);
        const std::size_t column_count = header.cells.size();
        // Some programs end every row with a delimiter. In only some rows, it may be one inside a value.
        const bool allows_padding =
            table_.delimiter == '\t' || std::ranges::all_of(body, [&](const NameRow& row) {
                return row.cells.size() == body.front().cells.size();
            });
        for (const NameRow& row : body) {
            if (row.cells.size() > column_count &&
                !(allows_padding &&
                  std::ranges::all_of(row.cells | std::views::drop(column_count), &std::string::empty)))
                reject_row(row,
                           std::format("'{}' has {} cells, and the header has {}. Put quotation marks around "
                                       "a value that contains '{}'.",
                                       format_row(row), row.cells.size(), column_count,
                                       table_.delimiter == '\t' ? "\\t" : std::string(1, table_.delimiter)));
            const std::string name = name_index < row.cells.size() ? row.cells[name_index] : "";
            if (is_possible_footnote(row, body) && !is_placeholder(name) && !is_total_label(name))
                reject_row(row, std::format(
                                    "'{}' could be a note or a player. Remove it, or the empty row above it.",
                                    format_row(row)));
            read_row(&header, row, name);
        }
    }

    void read_single_column(const NameRow* header, std::span<const NameRow> body) {
        for (const NameRow& row : body) {
            if (body.size() == 1 && row.values.size() > 1) {
                for (const std::string& name : row.values) add_player(row, name);
                return;
            }
            // "Kim, Jr." is a name. "Kim,red" is a row of a table.
            const bool is_one_name =
                row.values.size() == 1 || (row.values.size() == 2 && table_.delimiter == ',' &&
                                           row.source.contains(row.values[0] + ", "));
            if (!is_one_name && header == nullptr) reject_unknown_columns(table_);
            if (!is_one_name)
                reject_row(row, std::format("'{}' has {} cells, and the header has 1. Write one name per "
                                            "line, in quotation marks if it has a comma.",
                                            format_row(row), row.values.size()));
            read_row(header, row, bulkkot::join(row.values, ", "));
        }
    }

    void read_row(const NameRow* header, const NameRow& row, const std::string& name) {
        if (row.is_literal) return add_player(row, name);
        if (is_placeholder(name)) return skip_row(row, "no name");
        if (header != nullptr &&
            bulkkot::fold_case(format_row(row)) == bulkkot::fold_case(format_row(*header)))
            reject_row(row,
                       std::format("the header '{}' is repeated among the names. Use one table per file.",
                                   format_row(row)));
        // In "Total, 3" the count is in the column of names. In "Total, Bo" a player is.
        const bool is_count =
            name.find_first_of("0123456789") == 0 && std::ranges::any_of(row.values, is_total_label);
        if (!is_count && !is_total_label(name)) return add_player(row, name);
        total_row_ = &row;
        skip_row(row, "total");
    }

    void add_player(const NameRow& row, std::string_view name) {
        if (total_row_ != nullptr)
            reject_row(*total_row_, std::format("'{}' could be a total or a player, since names follow it. "
                                                "Remove the row, or lengthen the name.",
                                                format_row(*total_row_)));
        if (std::ssize(list_.names) == max_player_count) reject_row(row, describe_entry_limit());
        list_.names.push_back(bulkkot::with_error_context(std::format("line {}", row.line),
                                                          [&] { return normalize_entry(name); }));
    }

    void skip_row(const NameRow& row, std::string_view reason) {
        list_.skipped_rows.push_back({row.line, format_row(row), reason});
    }

    NameTable table_;
    const NameRow* total_row_ = nullptr;
    NameList list_;
};

}  // namespace

NameList parse_name_table(std::string_view text, std::string_view column) {
    return NameListReader(split_name_table(text, column, false)).read();
}

NameList parse_typed_names(std::string_view text) {
    return NameListReader(split_name_table(text, {}, true)).read();
}

std::string format_names(const Names& names) {
    std::string text;
    for (const std::string& name : names) {
        const bool needs_quotes = name.find_first_of("\",;") != std::string::npos ||
                                  classify_heading(name) != HeadingKind::none || is_total_label(name) ||
                                  is_placeholder(name);
        // A first line of "sep=x" would be the delimiter, even in quotation marks.
        if (text.empty() && parse_delimiter_hint(needs_quotes ? bulkkot::quote_csv_cell(name) : name))
            text += '\n';
        text += (needs_quotes ? bulkkot::quote_csv_cell(name) : name) + '\n';
    }
    return text;
}

std::string summarize_name_list(const NameList& list) {
    std::string text = std::format("{} players", list.names.size());
    if (!list.names.empty())
        text += std::format(", from {} to {}", bulkkot::truncate_utf8(list.names.front(), 30),
                            bulkkot::truncate_utf8(list.names.back(), 30));
    const std::size_t skipped_count = list.skipped_rows.size();
    if (skipped_count > 0)
        text += std::format("; {} {} skipped", skipped_count, skipped_count == 1 ? "row" : "rows");
    return text;
}

std::string describe_skipped_row(const SkippedRow& row) {
    return std::format("line {}, {}: {}", row.line, row.reason, bulkkot::truncate_utf8(row.text, 60));
}

}  // namespace game
