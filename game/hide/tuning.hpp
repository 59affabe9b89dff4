#pragma once

#include "bulkkot/io/parameters.hpp"

namespace game {

struct HideTuning {
    bulkkot::Parameters::Group group;

    // clang-format off
    float& time = group.add("time", 30.0F, {5, 120, "s", "Initial and maximum time on the clock."});
    float& light = group.add("light", 190.0F, {40, 400, "px", "Light radius in the first round, in a scene 720 px tall. It shrinks toward half of that."});
    float& speed = group.add("speed", 110.0F, {0, 400, "px/s", "Running speed in the first round. It grows toward three times that."});
    float& decoys = group.add("decoys", 1.0F, {0, 4, "", "Decoys added per round."});
    // clang-format on
};

}  // namespace game
