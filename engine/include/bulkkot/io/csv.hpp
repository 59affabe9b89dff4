#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkkot {

/// One record of a CSV file.
struct CsvRow {
    std::size_t line = 0;              ///< The line on which the row starts, counted from 1.
    std::vector<std::string> cells{};  ///< The unquoted cells.
};

/// Parses text whose lines end in LF. Empty lines give no row. A quotation mark that does not enclose a cell
/// is literal text. Throws Error, naming the line, if a quoted cell is not closed.
std::vector<CsvRow> parse_csv(std::string_view text, char delimiter);

/// Escapes user text as a CSV cell: quotes it if necessary, and prefixes an apostrophe if a spreadsheet would
/// evaluate it as a formula.
std::string escape_csv_cell(std::string_view text);
/// Encloses `text` in quotes, and doubles the quotes within it.
std::string quote_csv_cell(std::string_view text);

}  // namespace bulkkot
