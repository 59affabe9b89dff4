#pragma once

#include <string>
#include <string_view>

namespace bulkkot {

/// Converts `bytes` to UTF-8 from the encoding of their byte order mark, or else from `encoding`. The mark is
/// removed and invalid sequences become U+FFFD. Throws Error if `encoding` is unknown.
std::string decode_text(std::string_view bytes, std::string_view encoding = "utf-8");

/// Applies NFC to UTF-8 `text`, collapses runs of whitespace and control characters to one space, and trims
/// it.
std::string normalize_text(std::string_view text);
/// Applies `normalize_text` and Unicode case folding, for comparisons.
std::string fold_case(std::string_view text);

/// Converts UTF-8 to code points. Invalid sequences become U+FFFD.
std::u32string decode_utf8(std::string_view text);
/// Converts code points to UTF-8.
std::string encode_utf8(std::u32string_view code_points);

}  // namespace bulkkot
