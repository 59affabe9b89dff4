#include "io/toml_scanner.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {
namespace {

/// toml++ recurses once for each part of a dotted key.
constexpr int max_key_parts = 16;

/// Returns the length, including quotes, of the string literal at the start of `text`.
std::size_t measure_string(std::string_view text) {
    const char quote = text.front();
    const std::string closing(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
    for (std::size_t offset = closing.size(); offset < text.size();
         offset += text[offset] == '\\' && quote == '"' ? 2U : 1U) {
        if (closing.size() == 1 && (text[offset] == quote || text[offset] == '\n')) return offset + 1;
        // Extra quotes before the closing delimiter are part of the string.
        if (text.substr(offset).starts_with(closing))
            return std::min(text.find_first_not_of(quote, offset), text.size());
    }
    return text.size();
}

}  // namespace

TomlScanner::TomlScanner(std::string_view text, std::string_view name) {
    const auto fail = [&](const std::string& cause) {
        throw Error(std::format("{}:{}: {}", name, lines_.size(), cause));
    };
    for (int dot_count = 0, value_count = 0; !text.empty();) {
        const char character = text.front();
        std::string_view token = text.substr(0, 1);
        if (character == '#') {
            lines_.back().comment = trim(token = text.substr(0, text.find('\n')));
        } else if (character == '\n') {
            lines_.emplace_back();
        } else if (!trim(token).empty()) {
            if (character == '"' || character == '\'') token = text.substr(0, measure_string(text));
            lines_.back().has_no_tokens = false;
            lines_.insert(lines_.end(), static_cast<std::size_t>(std::ranges::count(token, '\n')),
                          {.has_no_tokens = false});
        }
        text.remove_prefix(token.size());

        dot_count = character == ',' || character == '=' || character == '\n'
                        ? 0
                        : dot_count + (character == '.' ? 1 : 0);
        value_count += character == ',' || character == '=' || character == '[' || character == '{' ? 1 : 0;
        if (dot_count >= max_key_parts) fail("this is nested too deeply. Simplify it.");
        if (value_count > max_values)
            fail(std::format("the file has more than the limit of {} values. Split it.",
                             format_thousands(max_values)));
    }
}

std::string TomlScanner::take_comments(std::size_t first, std::size_t end) {
    end = std::min(end, lines_.size());
    first = std::min(first, end);
    while (first > 0 && lines_[first - 1].has_no_tokens) --first;
    std::string comments;
    for (; first < end; ++first) {
        const Line line = std::exchange(lines_[first], {.has_no_tokens = false});
        if (!line.comment.empty()) comments.append(line.comment) += '\n';
    }
    return comments;
}

}  // namespace bulkkot
