#pragma once

#include <filesystem>

#include "game/ladder/ladder_draw.hpp"

namespace game {

inline constexpr std::string_view draw_extension = ".ladder";

/// Omits the seed of a draw that has not started, because it determines the ladder. `load_draw` gives such a
/// file a new seed.
void save_draw(const LadderDraw& draw, const std::filesystem::path& file);
/// Throws Error if `file` cannot be read, or if its recorded end columns do not match its seed.
LadderDraw load_draw(const std::filesystem::path& file);

}  // namespace game
