#pragma once

#include <functional>
#include <optional>

#include "sprite/slicing/connected_components.hpp"

// The stages of frame detection, in the order in which slice.cpp runs them on an image's connected
// components.

namespace bulkkot {

/// Splits components that contain several poses, along the lines of a tight grid or at narrow necks.
void split_touching_components(const Image& image, ConnectedComponents& components);

/// Groups each detached component, such as a spark, a hat or a shadow, with its body.
std::vector<ComponentGroup> group_components(const ConnectedComponents& components);

/// Returns one group per component.
std::vector<ComponentGroup> make_singleton_groups(const ConnectedComponents& components);

/// A component group that becomes a frame.
struct Pose {
    ComponentGroup group;
    int row = 0;
};

/// Returns the groups in reading order.
std::vector<Pose> sort_into_rows(std::vector<ComponentGroup> groups);

/// An even division of an image. The pitch may be fractional.
struct UniformGrid {
    glm::ivec2 size;
    glm::ivec2 cells;

    [[nodiscard]] glm::dvec2 get_pitch() const { return glm::dvec2(size) / glm::dvec2(cells); }
    /// Returns the top left corner of `cell`, rounded to a pixel.
    [[nodiscard]] glm::ivec2 get_corner(glm::ivec2 cell) const {
        return (2 * cell * size + cells) / (2 * cells);
    }
    [[nodiscard]] glm::ivec2 find_cell(const PixelRect& area) const {
        return (area.min + area.max) * cells / (2 * size);
    }
    /// Returns whether the cells are integer-sized or square, which is unlikely to be a coincidence.
    [[nodiscard]] bool has_regular_cells() const;
};

/// Returns the uniform grid that splits no component and has one group per cell, if any.
std::optional<UniformGrid> detect_uniform_grid(glm::ivec2 size, const ConnectedComponents& components,
                                               const std::vector<ComponentGroup>& groups);

/// Merges the groups of each cell into a pose, in reading order. Cells with negligible mass are omitted.
std::vector<Pose> merge_by_cell(const UniformGrid& grid, const std::vector<ComponentGroup>& groups);

struct Alignment {
    enum class Kind {
        /// The cells of the uniform grid are the frames.
        cells,
        /// The poses lie on a grid with a margin or spacing, and keep their offsets within it.
        grid,
        aligned
    };

    Kind kind;
    /// The image position of each pose that maps to the common origin. Empty for Kind::cells.
    std::vector<glm::ivec2> anchors{};
};

/// Keeps the offsets of poses that lie on a grid, with any margin and spacing, and otherwise aligns them on
/// their anchors. `find_anchors` is slow and is called only if needed.
Alignment align_poses(const std::vector<Pose>& poses, glm::ivec2 image_size,
                      const std::optional<UniformGrid>& uniform_grid,
                      const std::function<std::vector<glm::ivec2>()>& find_anchors);

}  // namespace bulkkot
