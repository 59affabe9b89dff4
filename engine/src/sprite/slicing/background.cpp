#include "bulkkot/sprite/sheet_file.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <optional>

#include "sprite/slicing/pixel_utils.hpp"

namespace bulkkot {
namespace {

/// Maximum deviation of JPEG ringing from a flat color.
constexpr int lossy_tolerance = 40;

std::vector<glm::ivec2> list_border_pixels(const Image& image) {
    const glm::ivec2 last = image.size() - 1;
    std::vector<glm::ivec2> border;
    for (int x = 0; x <= last.x; ++x) border.insert(border.end(), {{x, 0}, {x, last.y}});
    for (int y = 1; y < last.y; ++y) border.insert(border.end(), {{0, y}, {last.x, y}});
    return border;
}

std::ptrdiff_t count_transparent_pixels(const Image& image) {
    return std::ranges::count(image.get_pixels(), 0, [](Pixel pixel) { return int{pixel.a}; });
}

/// Returns the most frequent color of `border`, or the per-channel median if the border is noisy.
Pixel find_key_color(const Image& image, const std::vector<glm::ivec2>& border) {
    std::map<std::uint32_t, std::size_t> counts;
    for (const glm::ivec2 position : border) ++counts[std::bit_cast<std::uint32_t>(image[position])];
    const auto [mode, count] =
        *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    auto key = std::bit_cast<Pixel>(mode);
    for (int channel = 0; channel < 4 && 4 * count < border.size(); ++channel) {
        std::vector<std::uint8_t> values(border.size());
        std::ranges::transform(border, values.begin(),
                               [&](glm::ivec2 position) { return image[position][channel]; });
        key[channel] = get_median(values);
    }
    return key;
}

/// Returns the color tolerance for `key`, which is nonzero if lossy compression left many similar shades, or
/// `std::nullopt` if the whole image matches `key`.
std::optional<int> estimate_tolerance(const Image& image, Pixel key) {
    std::array<std::size_t, 256> histogram{};
    for (const Pixel pixel : image.get_pixels())
        ++histogram[static_cast<std::size_t>(pixel.a == 0 ? 0 : get_color_distance(pixel, key))];
    const std::size_t foreground_count =
        std::accumulate(histogram.begin() + lossy_tolerance + 1, histogram.end(), std::size_t{0});
    if (foreground_count == 0) return {};
    const auto is_common = [&](std::size_t count) { return count > foreground_count / 200; };
    return std::count_if(histogram.begin() + 1, histogram.begin() + 9, is_common) >= 4 ? lossy_tolerance : 0;
}

/// Recovers alpha on edges, treating each pixel as a blend of `key` and the nearby color farthest from it.
void unblend_edges(Image& image, Pixel key) {
    constexpr int radius = 2;
    const glm::vec3 background(key);
    std::vector<std::pair<glm::ivec2, Pixel>> changes;
    for_each_pixel(image.get_bounds(), [&](glm::ivec2 position) {
        if (image[position].a == 0) return;
        bool is_edge = false;
        for_each_neighbor(position, 1, image.get_bounds(),
                          [&](glm::ivec2 other) { is_edge |= image[other].a == 0; });
        if (!is_edge) return;
        const glm::vec3 observed = glm::vec3(image[position]) - background;
        Pixel best = image[position];
        for_each_neighbor(position, radius, image.get_bounds(), [&](glm::ivec2 other) {
            const glm::vec3 foreground = glm::vec3(image[other]) - background;
            if (image[other].a == 0 || glm::dot(foreground, foreground) <= glm::dot(observed, observed))
                return;
            const float coverage = glm::dot(observed, foreground) / glm::dot(foreground, foreground);
            const float alpha = std::max(std::round(255 * coverage), 1.0F);
            if (glm::distance(observed, coverage * foreground) < 24 && alpha < static_cast<float>(best.a))
                best = Pixel(glm::vec3(image[other]), alpha);
        });
        changes.emplace_back(position, best);
    });
    for (const auto& [position, pixel] : changes) image[position] = pixel;
}

/// Clears `key` if it covers `min_border_fraction` of `border`. Returns whether it did.
bool clear_key(Image& image, Pixel key, std::vector<glm::ivec2> border, double min_border_fraction) {
    const std::optional<int> tolerance = estimate_tolerance(image, key);
    const auto is_key = [&](glm::ivec2 position) {
        return image[position].a != 0 && get_color_distance(image[position], key) <= *tolerance;
    };
    if (!tolerance || static_cast<double>(std::ranges::count_if(border, is_key)) <
                          min_border_fraction * static_cast<double>(border.size()))
        return false;

    const auto clear = [&](glm::ivec2 position) {
        if (!is_key(position)) return false;
        image[position] = {};
        return true;
    };
    if (std::max({key.r, key.g, key.b}) - std::min({key.r, key.g, key.b}) >= 24) {
        for_each_pixel(image.get_bounds(), clear);
        return true;
    }
    std::erase_if(border, [&](glm::ivec2 position) { return !clear(position); });
    // 4-connected, because a diagonal step would leak through a one-pixel outline.
    flood_fill(std::move(border), image.get_bounds(), [&](glm::ivec2 from, glm::ivec2 to) {
        return (from.x == to.x || from.y == to.y) && clear(to);
    });
    return true;
}

/// Clears the boxes of a second color that ripped sheets often have behind each frame, and returns that
/// color. Unlike an outline, it covers a large fraction of the remaining pixels.
std::optional<Pixel> clear_boxes(Image& image) {
    std::vector<glm::ivec2> left_edges;
    for_each_pixel(image.get_bounds(), [&](glm::ivec2 position) {
        if (image[position].a != 0 && (position.x == 0 || image[position - glm::ivec2(1, 0)].a == 0))
            left_edges.push_back(position);
    });
    const auto is_vertical = [&](glm::ivec2 position) {
        return std::ranges::binary_search(left_edges, std::pair(position.y + 1, position.x), {},
                                          [](glm::ivec2 other) { return std::pair(other.y, other.x); });
    };
    if (left_edges.empty() ||
        10 * std::ranges::count_if(left_edges, is_vertical) < 9 * std::ssize(left_edges))
        return {};
    const Pixel key = find_key_color(image, left_edges);
    const auto opaque_count = std::ssize(image.get_pixels()) - count_transparent_pixels(image);
    const bool is_dominant = 5 * std::ranges::count(image.get_pixels(), key) >= 2 * opaque_count;
    return is_dominant && clear_key(image, key, left_edges, 0.9) ? std::optional(key) : std::nullopt;
}

/// Clears thin single-color lines that span the image on both axes.
void clear_grid_lines(Image& image) {
    constexpr int max_thickness = 4;
    std::array<std::vector<PixelRect>, 2> grid_lines;
    for (const int axis : {0, 1}) {
        glm::ivec2 step{};
        step[axis] = 1;
        int run = 0;
        for (glm::ivec2 position{}; position[axis] <= image.size()[axis]; position += step) {
            bool is_line = image.get_bounds().contains(position) && image[position].a != 0;
            for (glm::ivec2 probe = position; is_line && image.get_bounds().contains(probe);
                 probe += 1 - step)
                is_line = image[probe] == image[position];
            if (!is_line && run > 0 && run <= max_thickness)
                grid_lines.at(static_cast<std::size_t>(axis))
                    .push_back({position - run * step, position + (1 - step) * image.size()});
            run = is_line ? run + 1 : 0;
        }
    }
    // Four lines may be just the border of one image.
    if (grid_lines[0].empty() || grid_lines[1].empty() || grid_lines[0].size() + grid_lines[1].size() <= 4)
        return;
    for (const std::vector<PixelRect>& lines : grid_lines) {
        for (const PixelRect& line : lines) image.fill(line, {});
    }
}

}  // namespace

void clear_background(Image& image) {
    // A few stray transparent pixels do not count as a transparent background.
    if (50 * count_transparent_pixels(image) >= std::ssize(image.get_pixels()))
        return clear_grid_lines(image);
    const std::vector<glm::ivec2> border = list_border_pixels(image);
    const Pixel page_color = find_key_color(image, border);
    if (page_color.a < 255 || !clear_key(image, page_color, border, 0.4)) return;
    const Pixel background = clear_boxes(image).value_or(page_color);
    clear_grid_lines(image);
    if (!is_pixel_art(image)) unblend_edges(image, background);
}

}  // namespace bulkkot
