#include "game/ladder/entry_text.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <ranges>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/csv.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/ladder/ladder.hpp"

namespace game {
namespace {

using bulkkot::Error;
using bulkkot::normalize_text;

constexpr std::size_t max_entry_length = 100;

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The index of the "*" of a final "*N", or npos.
std::size_t find_repeat_suffix(std::string_view entry) {
    const std::size_t asterisk_index = entry.rfind('*');
    const bool has_suffix = asterisk_index != std::string_view::npos && asterisk_index > 0 &&
                            is_digits(bulkkot::trim(entry.substr(asterisk_index + 1)));
    return has_suffix ? asterisk_index : std::string_view::npos;
}

/// Each line is one entry, including its commas. A spreadsheet may have quoted it, or added empty cells.
Names split_entry_lines(std::string_view text) {
    Names lines;
    for (const std::string_view raw : bulkkot::split(text, '\n')) {
        std::string line = normalize_text(raw.substr(0, raw.find_last_not_of("\t;, ") + 1));
        line.erase(0, line.find_first_not_of(";, "));
        const bool is_quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
        const Names cells = is_quoted ? bulkkot::parse_csv(line, ',').at(0).cells : Names();
        if (!line.empty()) lines.push_back(cells.size() == 1 ? normalize_text(cells[0]) : line);
    }
    return lines;
}

/// As in "10,000 won".
bool has_thousands_separator(std::string_view text) {
    const std::size_t comma = text.find(',');
    return comma != std::string_view::npos && comma > 0 && comma + 3 < text.size() &&
           is_digits(text.substr(comma - 1, 1)) && is_digits(text.substr(comma + 1, 3));
}

/// Throws Error if a number such as 10,000 has become the entries "10" and "000".
void reject_split_number(const Names& entries) {
    for (std::size_t i = 1; i < entries.size(); ++i) {
        const std::string joined = entries[i - 1] + ',' + entries[i];
        const std::string_view previous = entries[i - 1];
        const bool is_zero_padded =
            previous.substr(previous.find_last_not_of("0123456789") + 1).starts_with('0');
        if (has_thousands_separator(joined) && entries[i].starts_with('0') && !is_zero_padded)
            throw Error(
                std::format("'{0:.40}' could be one result or two. Write \"{0:.40}\" in double quotes, or "
                            "one result per line.",
                            joined));
    }
}

}  // namespace

bool has_decoding_errors(std::string_view text) {
    return text.contains("\uFFFD") || text.contains('\0');
}

std::string normalize_entry(std::string_view text) {
    std::string entry = normalize_text(text);
    if (has_decoding_errors(entry))
        throw Error(
            std::format("'{}' is not valid UTF-8 text. Enter it again.", bulkkot::truncate_utf8(entry, 40)));
    if (bulkkot::decode_utf8(entry).size() > max_entry_length)
        throw Error(std::format("'{}…' exceeds the limit of {} characters. Shorten it.",
                                bulkkot::truncate_utf8(entry, 40), max_entry_length));
    return entry;
}

Names expand_repeats(std::span<const std::string> entries) {
    Names expanded;
    for (const std::string& text : entries) {
        const std::string entry = normalize_text(text);
        const std::size_t asterisk_index = find_repeat_suffix(entry);
        const auto count =
            asterisk_index == std::string::npos
                ? 1
                : bulkkot::parse_in_range<std::size_t>(entry.substr(asterisk_index + 1), 1, max_player_count);
        if (!count)
            throw Error(std::format(
                "the repeat count of '{}' must be from 1 to {}. To use the text literally, append *1.", entry,
                max_player_count));
        expanded.insert(expanded.end(), *count, normalize_entry(entry.substr(0, asterisk_index)));
        if (std::ssize(expanded) > max_player_count) throw Error(describe_entry_limit());
    }
    return expanded;
}

std::string describe_entry_limit() {
    return std::format("the list exceeds the limit of {} entries. Remove some entries.", max_player_count);
}

Names parse_results(std::string_view text, CommaMode comma_mode) {
    const std::string lines = bulkkot::normalize_line_endings(text);
    Names entries = split_entry_lines(lines);
    if (entries.size() == 1 &&
        (comma_mode == CommaMode::delimiter || !has_thousands_separator(entries.front()))) {
        for (const bulkkot::CsvRow& row : bulkkot::parse_csv(lines, lines.contains('\t') ? '\t' : ',')) {
            if (!std::ranges::all_of(row.cells, &std::string::empty)) entries = row.cells;
        }
        if (lines.contains(",0")) reject_split_number(entries);
    }
    while (!entries.empty() && normalize_text(entries.back()).empty()) entries.pop_back();
    return expand_repeats(entries);
}

std::string format_results(const Names& results) {
    std::string text;
    for (const auto run : results | std::views::chunk_by(std::equal_to())) {
        const std::string& result = run.front();
        const bool needs_count = run.size() > 1 || find_repeat_suffix(result) != std::string::npos;
        const std::string entry = needs_count ? std::format("{}*{}", result, run.size()) : result;
        text += (entry.find_first_of("\",;") == std::string::npos ? entry : bulkkot::quote_csv_cell(entry)) +
                '\n';
    }
    return text;
}

}  // namespace game
