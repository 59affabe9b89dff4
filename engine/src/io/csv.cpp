#include "bulkkot/io/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <format>
#include <optional>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

using Cells = std::vector<std::string>;

/// Parses the RFC 4180 record at the start of `text`, and advances `text` past it. Returns `std::nullopt`
/// and leaves `text` unchanged if the record is malformed.
std::optional<Cells> consume_record(std::string_view& text, char delimiter) {
    struct Record {
        Cells cells;
        bool is_complete = false;
    } record;
    const auto end_cell = [](void* cell, std::size_t length, void* output) {
        static_cast<Record*>(output)->cells.emplace_back(
            std::string_view(static_cast<const char*>(cell), length));
    };
    const auto end_row = [](int, void* output) { static_cast<Record*>(output)->is_complete = true; };
    csv_parser state{};
    csv_init(&state, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    const UniqueHandle<csv_parser, csv_free> parser(&state);
    csv_set_delim(parser.get(), static_cast<unsigned char>(delimiter));
    std::string_view rest = text;
    while (!rest.empty() && !record.is_complete) {
        const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
        // The buffer grows by this increment, so it must grow with the record.
        csv_set_blk_size(parser.get(), text.size() - rest.size() + length + 2);
        if (csv_parse(parser.get(), rest.data(), length, end_cell, end_row, &record) != length) return {};
        rest.remove_prefix(length);
    }
    if (csv_fini(parser.get(), end_cell, end_row, &record) != 0) return {};
    text = rest;
    return std::move(record.cells);
}

/// Parses one line that has a literal quotation mark, such as `5" nail` or `"Big" Al`.
Cells parse_malformed_line(std::string_view line, std::size_t line_number, char delimiter) {
    Cells cells;
    for (std::string_view cell : split(line, delimiter)) {
        if (trim(cell).starts_with('"') && std::ranges::count(cell, '"') % 2 != 0)
            throw Error(
                std::format("line {}: a quotation mark is misplaced or never closed. Close it, or remove it.",
                            line_number));
        const std::optional<Cells> parsed = consume_record(cell, delimiter);
        cells.push_back(parsed && !parsed->empty() ? parsed->front() : std::string(trim(cell)));
    }
    return cells;
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char delimiter) {
    std::vector<CsvRow> rows;
    for (std::size_t line_number = 1; !text.empty();) {
        const std::string_view start = text;
        std::optional<Cells> cells = consume_record(text, delimiter);
        if (!cells) {
            const std::string_view line = text.substr(0, text.find('\n'));
            cells = parse_malformed_line(line, line_number, delimiter);
            text.remove_prefix(std::min(line.size() + 1, text.size()));
        }
        if (!cells->empty()) rows.push_back({line_number, std::move(*cells)});
        line_number +=
            static_cast<std::size_t>(std::ranges::count(start.substr(0, start.size() - text.size()), '\n'));
    }
    return rows;
}

std::string escape_csv_cell(std::string_view text) {
    constexpr std::array<std::string_view, 11> formula_starts{"=",  "+",  "-",  "@",  "\t", "\r",
                                                              "\n", "＝", "＋", "－", "＠"};
    if (std::ranges::any_of(formula_starts, [&](std::string_view start) { return text.starts_with(start); }))
        return quote_csv_cell(std::format("'{}", text));
    return text.find_first_of("\",;\t\r\n") == std::string_view::npos ? std::string(text)
                                                                      : quote_csv_cell(text);
}

std::string quote_csv_cell(std::string_view text) {
    std::string quoted(2 * text.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
    return quoted;
}

}  // namespace bulkkot
