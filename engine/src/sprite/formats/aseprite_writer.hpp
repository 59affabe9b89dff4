#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

/// Aseprite's keyword for each Direction.
inline constexpr std::array<std::string_view, 4> aseprite_directions{"forward", "reverse", "pingpong",
                                                                     "pingpong_reverse"};

/// Returns the JSON text for save_aseprite().
std::string serialize_aseprite(const Sheet& sheet, const std::vector<std::filesystem::path>& page_files);

/// Returns whether `image_file` is a page of an adjacent JSON file that save_aseprite() wrote.
bool is_exported_page(const std::filesystem::path& image_file);

}  // namespace bulkkot
