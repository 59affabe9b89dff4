#pragma once

#include <array>
#include <string_view>

#include "bulkkot/particles/effect.hpp"

// The effect files of assets/effects, by name.

namespace game {

inline constexpr std::array<std::string_view, 14> shell_names{
    "peony",   "chrysanthemum", "willow", "palm",      "ring",  "crossette", "strobe",
    "brocade", "crackle",       "pistil", "horsetail", "comet", "heart",     "text"};
inline constexpr std::array<std::string_view, 7> other_preset_names{"fire",     "smoke", "snow",  "confetti",
                                                                    "fountain", "wand",  "vortex"};

bulkkot::Effect load_preset(std::string_view name);

}  // namespace game
