#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "game/ladder/ladder_draw.hpp"

// The results of a draw in formats for other programs.

namespace game {

/// The seed, the roster, every rung and every result.
std::string format_draw_json(const LadderDraw& draw);
/// Starts with a byte order mark, which Excel needs to detect UTF-8.
std::string format_draw_csv(const LadderDraw& draw);
/// Tab-separated results and the seed, for the clipboard.
std::string format_draw_text(const LadderDraw& draw);

/// Throws Error if `file` is one of `name_files`, or exists and is not an earlier export.
void check_csv_destination(const std::filesystem::path& file,
                           const std::vector<std::filesystem::path>& name_files);

}  // namespace game
