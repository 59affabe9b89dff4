#include "bulkkot/core/color.hpp"

#include <glm/common.hpp>

#include <charconv>
#include <format>

#include "bulkkot/core/strings.hpp"

namespace bulkkot {

std::optional<Color> parse_color(std::string_view text) {
    text = trim(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    std::string digits;
    for (const char digit : text) digits.append(text.size() <= 4 ? 2 : 1, digit);
    if (digits.size() == 6) digits += "ff";

    std::uint32_t hex = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, hex, 16).ptr != end) return {};
    return rgb(hex >> 8U, static_cast<float>(hex & 0xFFU) / 255);
}

std::string to_hex(Color color) {
    const glm::ivec4 bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    const std::string opaque = std::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
    return bytes.a == 255 ? opaque : std::format("{}{:02x}", opaque, bytes.a);
}

}  // namespace bulkkot
