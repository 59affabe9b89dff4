#include "bulkkot/image/image.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <bit>
#include <format>
#include <new>
#include <unordered_set>
#include <utility>

#include "bulkkot/core/error.hpp"

namespace bulkkot {

Image::Image(glm::ivec2 size, Pixel fill) : size_(size) {
    constexpr std::int64_t max_pixels = std::int64_t{1} << 30U;
    if (size.x < 0 || size.y < 0 || std::int64_t{size.x} * size.y > max_pixels)
        throw Error(
            std::format("an image cannot be {}x{} pixels. The size must be non-negative, with an area of at "
                        "most 32768x32768.",
                        size.x, size.y));
    pixels_.resize(get_index({0, size.y}), fill);
}

void Image::fill(const PixelRect& region, Pixel color) {
    const PixelRect clipped = region.get_intersection(get_bounds());
    if (clipped.empty()) return;
    for (int y = clipped.min.y; y < clipped.max.y; ++y)
        std::fill_n(&(*this)[{clipped.min.x, y}], clipped.size().x, color);
}

void Image::paste(const Image& other, glm::ivec2 destination) {
    const PixelRect clipped = other.get_bounds().get_translated(destination).get_intersection(get_bounds());
    if (clipped.empty()) return;
    for (glm::ivec2 position = clipped.min; position.y < clipped.max.y; ++position.y)
        std::copy_n(&other[position - destination], clipped.size().x, &(*this)[position]);
}

int get_longer_side(const Image& image) {
    return std::max(image.size().x, image.size().y);
}

PixelRect find_content_bounds(const Image& image) {
    PixelRect bounds;
    for (int y = 0; y < image.size().y; ++y) {
        int first = 0;
        int end = image.size().x;
        while (first < end && image[{first, y}].a == 0) ++first;
        while (first < end && image[{end - 1, y}].a == 0) --end;
        if (first < end) bounds = bounds.get_union({{first, y}, {end, y + 1}});
    }
    return bounds;
}

bool is_pixel_art(const Image& image) {
    constexpr std::size_t max_colors = 256;
    // Shadows and glass use a few alpha levels; antialiased edges use many more.
    constexpr std::size_t max_alpha_levels = 8;
    std::unordered_set<std::uint32_t> colors;
    std::unordered_set<int> alphas;
    Pixel last{};
    for (const Pixel pixel : image.get_pixels()) {
        if (pixel.a == 0 || std::exchange(last, pixel) == pixel) continue;
        if (colors.insert(std::bit_cast<std::uint32_t>(pixel)).second) alphas.insert(pixel.a);
        if (colors.size() > max_colors || alphas.size() > max_alpha_levels) return false;
    }
    return true;
}

Image crop_image(const Image& image, PixelRect area) {
    const glm::ivec2 last = image.size() - 1;
    return generate_image(area.size(), [&](glm::ivec2 position) {
        return image[glm::clamp(area.min + position, {0, 0}, last)];
    });
}

Image premultiply_alpha(Image image) {
    for (Pixel& pixel : image.get_pixels()) {
        pixel = Pixel((glm::ivec4(pixel.r, pixel.g, pixel.b, 255) * int{pixel.a} + 127) / 255);
    }
    return image;
}

Image unpremultiply_alpha(Image image) {
    for (Pixel& pixel : image.get_pixels()) {
        const int alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
        if (alpha > 0) pixel = Pixel((glm::ivec3(pixel) * 255 + alpha / 2) / alpha, alpha);
    }
    return image;
}

Image downscale_image(const Image& image, glm::ivec2 size) {
    Image scaled(size);
    const int status =
        stbir_resize_uint8_generic(&image.get_pixels()[0].r, image.size().x, image.size().y, 0,
                                   &scaled.get_pixels()[0].r, size.x, size.y, 0, 4, STBIR_ALPHA_CHANNEL_NONE,
                                   0, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR, nullptr);
    if (status == 0) throw std::bad_alloc();
    return scaled;
}

Image halve_image(const Image& image) {
    return downscale_image(image, divide_round_up(image.size(), 2));
}

}  // namespace bulkkot
