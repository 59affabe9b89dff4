#pragma once

#include <optional>

#include "game/ladder/name_table.hpp"

// The second stage of parsing a name list: finding its header row and its column of names.

namespace game {

/// Returns the index of the header in `table.rows`. Throws Error if a row could be either a header or a
/// player, or if a table has no known heading.
std::optional<std::size_t> find_header_row(const NameTable& table);
/// Returns the index of the names in `header.cells`. Throws Error if two cells match equally well.
std::size_t find_name_column(const NameTable& table, const NameRow& header);
/// Throws Error with the columns of `table`, none of which has the expected heading.
[[noreturn]] void reject_unknown_columns(const NameTable& table);

}  // namespace game
