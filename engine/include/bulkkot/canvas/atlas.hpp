#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

class AtlasPage;

/// How a picture is sampled when it is scaled.
enum class Filter {
    /// Bilinear filtering.
    smooth,
    /// For pixel art. A picture that has mip levels is still filtered when it is drawn below its size.
    nearest
};

/// A rectangle of an atlas texture.
struct AtlasRegion {
    /// An opaque handle that keeps the texture alive.
    std::shared_ptr<AtlasPage> page;
    /// The left, top, right and bottom edges.
    glm::u16vec4 texels;
};

/// An image in an atlas, ready for `Canvas::draw`. An atlas page is freed with the last picture on it.
struct Picture {
    /// In scene units.
    glm::vec2 size{};
    /// As a fraction of `size`. It may lie outside the picture.
    glm::vec2 pivot{0.5F};
    /// The sampling filter.
    Filter filter = Filter::smooth;
    /// The mip levels, largest first. Each is a separate region, so adjacent pictures never bleed into it.
    std::vector<AtlasRegion> levels{};
    /// The scene units per texel of the first level.
    float units_per_texel = 1;

    /// Returns the smallest level that is magnified by at most 20%.
    [[nodiscard]] const AtlasRegion& select_level(float pixels_per_texel) const;
    /// Returns the largest scale up to `max_scale` at which all texels of pixel art are equally wide.
    [[nodiscard]] float even_scale(float max_scale, float pixel_ratio) const;
};

/// The options of `Atlas::add` and `App::load_picture`.
struct PictureOptions {
    /// As a fraction of the picture's size.
    glm::vec2 pivot{0.5F};
    /// The default is smooth, except that `App::load_picture` selects nearest for pixel art.
    std::optional<Filter> filter{};
    /// Whether to generate mip levels. False saves memory if the picture is never drawn below its size.
    bool shrinks = true;
};

/// Packs images into shared textures, so that different pictures can share a draw call.
class Atlas {
public:
    /// An image with a longer side is stored at a reduced resolution.
    static constexpr int max_texels = 4096;

    /// Adds one image. Throws Error if it is empty.
    Picture add(const Image& image, const PictureOptions& options = {});
    /// Returns one picture per frame, trimmed to its visible pixels. Pixel art gets the nearest filter.
    std::vector<Picture> add(const Sheet& sheet);
    /// The same for the indices in `frames` only. The other pictures are empty.
    std::vector<Picture> add(const Sheet& sheet, std::span<const std::size_t> frames);

private:
    std::vector<Picture> add_images(std::vector<Image> images, const PictureOptions& options);
    AtlasRegion insert_image(const Image& image);

    std::shared_ptr<AtlasPage> open_page_;
    std::size_t open_page_texels_ = 0;
};

}  // namespace bulkkot
