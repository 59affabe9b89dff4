#pragma once

#include <string>

#include "bulkkot/sprite/sheet.hpp"

namespace game {

/// Returns a summary such as "6 frames of 32x32, on 1 page".
std::string describe_sheet(const bulkkot::Sheet& sheet);
/// Returns a label such as "loop" or "ping-pong, once".
std::string describe_playback(const bulkkot::Clip& clip);

}  // namespace game
