#pragma once

#include <algorithm>
#include <array>

#include "bulkkot/core/color.hpp"
#include "bulkkot/core/geometry.hpp"

namespace game::palette {

using bulkkot::Color;
using bulkkot::rgb;

inline constexpr Color background = rgb(0xF7F1E3);
inline constexpr Color foreground = rgb(0x2B3150);
inline constexpr Color muted = rgb(0x747A94);
inline constexpr Color rail = rgb(0xB9AE98);
inline constexpr Color surface = rgb(0xE8DEC8);
inline constexpr Color prize = rgb(0xFFD56B);
/// The color of the selected player.
inline constexpr Color selection = rgb(0xF01818);

/// Adjacent players get contrasting colors. None is close to `selection`, and all are dark enough for
/// white text.
inline Color get_player_color(std::size_t player) {
    constexpr std::array fixed_colors{0x1F77D0U, 0xE8790CU, 0x1E9E4AU, 0x9440D8U, 0x0FA3B1U, 0xE0409AU,
                                      0x8A5A2BU, 0x8F9A00U, 0x2836A8U, 0x0B6350U, 0x8C1746U, 0x687389U};
    if (player < fixed_colors.size()) return rgb(fixed_colors.at(player));
    constexpr double inverse_golden_ratio = 0.6180339887;
    const auto hue = static_cast<float>(
        0.07 + 0.85 * glm::fract(0.58 + inverse_golden_ratio * static_cast<double>(player)));
    const glm::vec3 saturated =
        glm::clamp(glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    const glm::vec3 desaturated = glm::mix(glm::vec3(1), saturated, 0.85F);
    const float lightness = player % 3 == 2 ? 0.36F : 0.48F;
    return {desaturated * std::min(lightness / glm::dot(desaturated, glm::vec3(0.3F, 0.59F, 0.11F)), 0.92F),
            1};
}

}  // namespace game::palette
