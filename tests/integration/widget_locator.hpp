#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bulkkot/image/image.hpp"

// Finds widgets in a screenshot, so that window tests depend on labels and colors and not on the layout.

namespace test {

/// Finds one line of text in the overlay's font, in any color, on a uniform background.
class LabelMatcher {
public:
    /// `label` must match a whole label, or the start of one if it ends with '*'. `scale` is the window's
    /// content scale.
    LabelMatcher(std::string_view label, int scale);

    /// Returns the bounds of the topmost match.
    [[nodiscard]] std::optional<bulkkot::PixelRect> find(const bulkkot::Image& image) const;

private:
    /// A pixel of the template, and the range of its difference from the background color.
    struct Sample {
        glm::ivec2 offset;
        int min_difference;
        int max_difference;
    };

    glm::ivec2 size_{};
    /// The offset of a pixel that has the background color.
    glm::ivec2 background_offset_{};
    std::vector<Sample> samples_;
};

/// Returns the widgets that a ray from `start` crosses, as the runs of pixels between two gaps of
/// `background`. `direction` is {1, 0} or {0, 1}. Runs that are too short for a widget, such as glyphs, are
/// skipped.
std::vector<bulkkot::PixelRect> find_widgets_along(const bulkkot::Image& image, glm::ivec2 start,
                                                   glm::ivec2 direction, bulkkot::Pixel background);

/// Returns the bounds of each connected region of `color` that has at least `min_pixel_count` pixels, from
/// top to bottom.
std::vector<bulkkot::PixelRect> find_color_regions(bulkkot::Image image, bulkkot::Pixel color,
                                                   int min_pixel_count);

}  // namespace test
