#pragma once

#include <string_view>

// The cells of a name list that are not names. Letter case, spaces, punctuation and text in parentheses are
// ignored.

namespace game {

/// In increasing order of certainty that the cell is the heading of the names.
enum class HeadingKind {
    none,
    /// "Student", "Nickname", "참가자 명단": a heading only in a list of one column.
    label,
    /// "Student name", "학생 이름".
    qualified_name,
    /// "Player", which may also be a value in a column of roles.
    player,
    /// "Name", "이름".
    name,
};

/// A non-empty `column` is the only heading, in place of the known ones.
HeadingKind classify_heading(std::string_view cell, std::string_view column = {});
/// "Total", "Grand total: 30", "합계".
bool is_total_label(std::string_view cell);

}  // namespace game
