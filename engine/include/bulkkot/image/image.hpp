#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <vector>

#include "bulkkot/core/geometry.hpp"

namespace bulkkot {

/// Red, green, blue and alpha.
using Pixel = glm::u8vec4;

/// RGBA pixels in row-major order from the top. Alpha is straight unless a function states otherwise.
class Image {
public:
    /// Creates an empty image.
    Image() = default;
    /// Creates an image of one color. Throws Error if `size` is negative or exceeds 2^30 pixels.
    explicit Image(glm::ivec2 size, Pixel fill = {});

    /// Returns the width and the height.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// Returns all pixels.
    [[nodiscard]] std::span<Pixel> get_pixels() { return pixels_; }
    /// Returns all pixels.
    [[nodiscard]] std::span<const Pixel> get_pixels() const { return pixels_; }
    /// Returns the pixel at `position`, without a bounds check.
    Pixel& operator[](glm::ivec2 position) { return pixels_[get_index(position)]; }
    /// Returns the pixel at `position`, without a bounds check.
    const Pixel& operator[](glm::ivec2 position) const { return pixels_[get_index(position)]; }
    /// Returns the rectangle from (0, 0) to size().
    [[nodiscard]] PixelRect get_bounds() const { return {{0, 0}, size_}; }

    /// Sets the pixels of `region`, clipped to the image, to `color`.
    void fill(const PixelRect& region, Pixel color);
    /// Copies `other` without blending, with its top left corner at `destination`, clipped to the image.
    void paste(const Image& other, glm::ivec2 destination);

    /// Compares the size and the pixels.
    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t get_index(glm::ivec2 position) const {
        return static_cast<std::size_t>(position.y) * static_cast<std::size_t>(size_.x) +
               static_cast<std::size_t>(position.x);
    }

    glm::ivec2 size_{};
    std::vector<Pixel> pixels_;
};

/// Returns an image whose pixel at each position is `generate(position)`.
template <class Generator>
Image generate_image(glm::ivec2 size, Generator generate) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image[{x, y}] = generate(glm::ivec2(x, y));
    }
    return image;
}

/// Returns the larger of the width and the height.
int get_longer_side(const Image& image);
/// Returns the bounding box of the pixels with nonzero alpha.
PixelRect find_content_bounds(const Image& image);
/// Returns whether `image` has at most 256 colors and hard edges.
bool is_pixel_art(const Image& image);

/// Returns the pixels in `area`. Coordinates outside the image are clamped to its edge.
Image crop_image(const Image& image, PixelRect area);
/// Multiplies colors by alpha, so that filtering causes no dark fringes.
Image premultiply_alpha(Image image);
/// Divides colors by alpha. Alpha is first raised to the largest channel, which preserves additive light.
Image unpremultiply_alpha(Image image);
/// Resamples a premultiplied image to a smaller `size` with a box filter.
Image downscale_image(const Image& image, glm::ivec2 size);
/// Downscales a premultiplied image to half its size, rounded up.
Image halve_image(const Image& image);

}  // namespace bulkkot
