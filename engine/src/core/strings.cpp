#include "bulkkot/core/strings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>
#include <vector>

namespace bulkkot {
namespace {

template <class Number>
std::string format_shortest(Number number) {
    const Number magnitude = std::abs(number);
    const bool is_fixed = magnitude == 0 || (magnitude >= Number(1e-4) && magnitude < Number(1e16));
    std::array<char, 32> buffer{};
    const auto notation = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, notation).ptr};
}

std::size_t compute_edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::ranges::iota(row, 0);
    for (const char character : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (character == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z') character = static_cast<char>(character - 'A' + 'a');
    }
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(whitespace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
         text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::string normalize_line_endings(std::string_view text) {
    std::string lines;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i, 2) != "\r\n") lines += text[i] == '\r' ? '\n' : text[i];
    }
    return lines;
}

std::string format_title(std::string_view name) {
    std::string title(name);
    std::ranges::replace(title, '_', ' ');
    if (title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

std::string to_printable(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return line;
}

std::string truncate_utf8(std::string_view text, std::size_t code_point_count) {
    const std::string_view::iterator end = std::ranges::find_if(text, [&](unsigned char byte) {
        const bool is_continuation = (byte & 0xC0U) == 0x80U;
        return !is_continuation && code_point_count-- == 0;
    });
    return {text.begin(), end};
}

std::string make_natural_sort_key(std::string_view text) {
    constexpr std::size_t width = 20;
    std::string padded;
    while (!text.empty()) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        if (digits > 0) padded.append(width - std::min(digits, width), '0');
        padded += text.substr(0, std::max<std::size_t>(digits, 1));
        text.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return to_lower(padded);
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
    return number;
}

std::string format_thousands(std::int64_t number) {
    std::string text = std::to_string(number);
    const std::size_t sign_length = number < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > sign_length + 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string format_number(float number) {
    return format_shortest(number);
}

std::string format_number(double number) {
    return format_shortest(number);
}

std::string format_timestamp() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> buffer{};
    return {buffer.data(),
            std::strftime(buffer.data(), buffer.size(), "%Y-%m-%d-%H%M%S", std::localtime(&now))};
}

std::string find_closest_match(std::string_view word, std::span<const std::string> candidates) {
    // Edit distance takes time proportional to the product of the lengths.
    constexpr std::size_t max_compared_bytes = 64;
    const std::string query = to_lower(word.substr(0, max_compared_bytes));
    const auto distance = [&query](std::string_view candidate) {
        // Users often omit the "scene." prefix of a key.
        const std::string_view last_part = candidate.substr(candidate.rfind('.') + 1);
        return std::min(compute_edit_distance(query, candidate.substr(0, max_compared_bytes)),
                        compute_edit_distance(query, last_part.substr(0, max_compared_bytes)));
    };
    return *std::ranges::min_element(candidates, {}, distance);
}

}  // namespace bulkkot
