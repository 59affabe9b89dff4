#pragma once

#include "bulkkot/io/parameters.hpp"
#include "game/ladder/ladder.hpp"

namespace game {

struct LadderTuning {
    bulkkot::Parameters::Group group;

    // clang-format off
    int& players = group.add("players", 6, {min_player_count, max_player_count, "", "Number of players, named A, B and so on, when no names are given."});
    float& trace_speed = group.add("trace_speed", 600.0F, {50, 4000, "px/s", "Speed at which a path is traced. Paths over 3,000 px take the same time as one of 3,000 px."});
    // clang-format on
};

}  // namespace game
