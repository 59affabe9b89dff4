#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bulkkot {

/// Converts ASCII letters to lower case, independent of the locale.
std::string to_lower(std::string_view text);
/// Removes leading and trailing ASCII whitespace.
std::string_view trim(std::string_view text);
/// Splits `text` at each `separator`. The result has at least one element.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Concatenates a range of strings, with `separator` between them.
std::string join(const std::ranges::range auto& strings, std::string_view separator) {
    std::string text;
    std::string_view prefix;
    for (const auto& string : strings) text.append(std::exchange(prefix, separator)).append(string);
    return text;
}
/// Replaces CRLF and CR with LF.
std::string normalize_line_endings(std::string_view text);
/// Formats "turn_rate" as "Turn rate".
std::string format_title(std::string_view name);
/// Replaces control characters with spaces, for quoting in a one-line message.
std::string to_printable(std::string_view text);
/// Returns the first `code_point_count` code points. The precision of `std::format` counts a Hangul syllable
/// as two.
std::string truncate_utf8(std::string_view text, std::size_t code_point_count);

/// Returns a case-insensitive sort key that orders "run2" before "run10".
std::string make_natural_sort_key(std::string_view text);

/// Parses all of `text` as a finite number, such as 1, +1.0 or 1e0.
std::optional<double> parse_number(std::string_view text);

/// Parses a number in [`min`, `max`]. It must be an integer if `Number` is integral.
template <class Number>
std::optional<Number> parse_in_range(std::string_view text, double min, double max) {
    const std::optional<double> number = parse_number(text);
    if (!number) return {};
    // Compare as float too: the text "0.1" is slightly less than a limit of 0.1F.
    const bool is_in_range_as_float = std::is_same_v<Number, float> && std::abs(*number) < 1e38 &&
                                      static_cast<float>(*number) >= min &&
                                      static_cast<float>(*number) <= max;
    if (!is_in_range_as_float && (*number < min || *number > max)) return {};
    if (std::is_integral_v<Number> && *number != std::floor(*number)) return {};
    return static_cast<Number>(*number);
}

/// Formats 1234567 as "1,234,567".
std::string format_thousands(std::int64_t number);
/// Returns the shortest text that parses back to `number`, with no exponent from 1e-4 to 1e16. Use it for
/// files and labels, because `std::format("{}", 100000.0)` gives "1e+05".
std::string format_number(float number);
/// The overload of `format_number` for a double.
std::string format_number(double number);
/// Formats the current local time for a file name, as in "2027-01-31-235959".
std::string format_timestamp();

/// Returns the candidate with the smallest edit distance to `word`. `candidates` must not be empty.
std::string find_closest_match(std::string_view word, std::span<const std::string> candidates);

}  // namespace bulkkot
