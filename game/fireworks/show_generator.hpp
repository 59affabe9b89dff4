#pragma once

#include <vector>

#include "bulkkot/core/random.hpp"
#include "game/fireworks/cue.hpp"

// The automatic show. Its time unit is the beat, which has one shell on average, so the launch rate is its
// tempo.

namespace game {

/// An act starts sparsely, intensifies, and ends with a finale and a pause.
inline constexpr int beats_per_act = 146;

struct Launch {
    /// From the start of its act.
    double beat;
    /// `cue.time` is unset, because it depends on the tempo.
    Cue cue;
};

/// Each act depends only on `seed` and `act_index`, so a seek generates no earlier acts.
std::vector<Launch> generate_act(std::string_view seed, std::int64_t act_index);

glm::vec3 pick_random_color(bulkkot::Random& random);

}  // namespace game
