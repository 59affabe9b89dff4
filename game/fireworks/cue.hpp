#pragma once

#include <optional>
#include <string>

#include "bulkkot/core/time.hpp"
#include "bulkkot/particles/effect.hpp"

namespace game {

/// One shell of a show.
struct Cue {
    /// The time of the burst. The rocket launches earlier.
    bulkkot::Duration time{};
    std::string shell{};
    /// In fractions of the sky's size, from the top left.
    glm::vec2 position{0.5F, 0.35F};
    std::optional<glm::vec3> color{};
    /// For a shell with a text emitter.
    std::optional<std::string> text{};
    float scale = 1;
    /// If false, the effect starts at `position`, with no rocket and no flash.
    bool has_rocket = true;
    /// The emission length. By default a finite effect runs to its end, and an endless one for 5 s.
    std::optional<bulkkot::Duration> duration{};
    std::uint32_t seed = 0;
};

/// Effects, keyed by `Cue::shell`.
using EffectLibrary = std::map<std::string, bulkkot::Effect>;

}  // namespace game
