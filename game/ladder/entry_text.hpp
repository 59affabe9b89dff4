#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The text of one name or result, and lists of results, in which "coffee*2" is two entries.

namespace game {

using Names = std::vector<std::string>;

/// Whether `text` has a replacement character or a NUL, as after decoding with the wrong encoding.
bool has_decoding_errors(std::string_view text);
/// Normalizes whitespace and composition. Throws Error if `text` has decoding errors or is too long.
std::string normalize_entry(std::string_view text);
/// Normalizes each entry, and repeats one that ends in "*N". Empty entries are kept.
Names expand_repeats(std::span<const std::string> entries);

/// Returns the error message for a list with more than `max_player_count` entries.
std::string describe_entry_limit();

enum class CommaMode { delimiter, delimiter_or_thousands_separator };

/// One result per line, or one comma-separated line, in which an empty result keeps its index.
Names parse_results(std::string_view text, CommaMode comma_mode = CommaMode::delimiter);
/// The inverse of `parse_results`.
std::string format_results(const Names& results);

}  // namespace game
