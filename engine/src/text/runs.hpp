#pragma once

#include <string>
#include <vector>

namespace bulkkot {

/// Text of one direction and one script, or emoji.
struct TextRun {
    std::u32string text;
    bool right_to_left = false;
    bool is_emoji = false;
};

/// Returns the NFC-normalized runs of a line in visual order.
std::vector<TextRun> split_into_runs(std::string_view text);

/// Returns whether `code_point` renders incorrectly without shaping or bidirectional reordering.
bool needs_shaping(char32_t code_point);
/// Returns whether `code_point` is a combining mark or is default-ignorable.
bool is_combining(char32_t code_point);

}  // namespace bulkkot
