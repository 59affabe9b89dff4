#pragma once

#include <glm/vec4.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bulkkot {

/// Red, green, blue and straight alpha, each from 0 to 1.
using Color = glm::vec4;

/// Returns the color 0xRRGGBB with the given alpha.
constexpr Color rgb(std::uint32_t hex, float alpha = 1) {
    const auto channel = [hex](unsigned shift) { return static_cast<float>((hex >> shift) & 0xFFU) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
}

/// Parses "#ff8800" or "#f80", with optional alpha digits.
std::optional<Color> parse_color(std::string_view text);
/// Formats the nearest 8-bit color as "#rrggbb", or "#rrggbbaa" if it is not opaque.
std::string to_hex(Color color);

}  // namespace bulkkot
