#pragma once

#include <string_view>

namespace game {

/// Returns the bytes of a file in assets/, embedded at build time.
std::string_view get_embedded_asset(std::string_view file_name);

}  // namespace game
