#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Pixels with less alpha do not connect components, so that a glow does not merge two poses.
inline constexpr int solid_alpha = 32;

/// Returns whether `area` has a pixel that is not almost fully transparent.
bool has_content(const Image& image, const PixelRect& area);

/// Summary statistics of a set of pixels.
struct Blob {
    PixelRect box{};
    /// Bounding box of the pixels with at least `solid_alpha`, or `box` if there are none.
    PixelRect core{};
    /// Sum of alpha, in opaque pixels.
    double mass = 0;
    /// Alpha-weighted sum of colors.
    glm::dvec3 color_sum{};

    void merge(const Blob& other);
    /// Returns whether mass and mean color are close enough for two poses of one subject.
    [[nodiscard]] bool is_similar_to(const Blob& other) const;
};

/// The components of one frame.
struct ComponentGroup : Blob {
    /// Component indices in ascending order.
    std::vector<std::uint32_t> components{};
};

/// The 8-connected components of an image's non-transparent pixels.
class ConnectedComponents {
public:
    /// Throws Error if there are more than a million components.
    explicit ConnectedComponents(const Image& image);

    [[nodiscard]] std::span<const Blob> get_components() const { return components_; }
    /// Returns the mass-weighted median component.
    [[nodiscard]] Blob get_median_component() const;
    [[nodiscard]] bool has_label(std::uint32_t component, glm::ivec2 position) const {
        return labels_[get_index(position)] == component;
    }

    /// Splits `component` along `axis` before each coordinate in `lines`, which is ascending.
    void split(const Image& image, std::uint32_t component, int axis, std::span<const int> lines);

    /// Returns the parts of the group's bounding box that belong to other groups.
    [[nodiscard]] std::vector<PixelRect> find_excluded_rects(const ComponentGroup& group) const;
    /// Returns the pixels of the group's bounding box, without those of other groups.
    [[nodiscard]] Image extract_image(const Image& image, const ComponentGroup& group) const;

private:
    static constexpr std::uint32_t no_label = ~0U;

    [[nodiscard]] std::size_t get_index(glm::ivec2 position) const {
        return static_cast<std::size_t>(position.y) * width_ + static_cast<std::size_t>(position.x);
    }
    std::uint32_t add_component();
    void assign_pixel(const Image& image, glm::ivec2 position, std::uint32_t component);
    /// Labels the unlabeled pixels with at least `min_alpha` as new components. Returns those that are
    /// adjacent to fainter pixels.
    std::vector<glm::ivec2> label_pixels(const Image& image, std::uint8_t min_alpha);

    std::size_t width_;
    std::vector<std::uint32_t> labels_;
    std::vector<Blob> components_;
};

}  // namespace bulkkot
