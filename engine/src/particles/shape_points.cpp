#include "particles/shape_points.hpp"

#include <glm/gtc/bitfield.hpp>

#include <algorithm>
#include <bit>

namespace bulkkot {
namespace {

constexpr std::int64_t point_count = 65'536;
constexpr int max_sampled_side = 1024;

}  // namespace

std::vector<ShapePoint> sample_shape_points(const Image& picture) {
    Image image = premultiply_alpha(picture);
    while (get_longer_side(image) > max_sampled_side) image = halve_image(image);
    image = unpremultiply_alpha(std::move(image));
    std::int64_t total_opacity = 0;
    for (const Pixel& pixel : image.get_pixels()) total_opacity += pixel.a;
    if (total_opacity == 0) return {};

    std::vector<ShapePoint> points;
    const float side = 2 / static_cast<float>(get_longer_side(image));
    const std::uint32_t span = std::bit_ceil(static_cast<std::uint32_t>(get_longer_side(image)));
    std::int64_t cumulative_opacity = 0;
    for (std::uint32_t z_order = 0; z_order < span * span; ++z_order) {
        const glm::ivec2 position(glm::bitfieldDeinterleave(z_order));
        if (!PixelRect{{0, 0}, image.size()}.contains(position)) continue;
        const glm::ivec4 pixel(image[position]);
        cumulative_opacity += pixel.a;
        const ShapePoint point{(glm::vec2(position) + 0.5F - glm::vec2(image.size()) / 2.0F) * side,
                               static_cast<float>((pixel.r * 256 + pixel.g) * 256 + pixel.b), side};
        points.resize(static_cast<std::size_t>(cumulative_opacity * point_count / total_opacity), point);
    }
    return points;
}

}  // namespace bulkkot
