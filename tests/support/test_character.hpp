#pragma once

#include <vector>

#include "bulkkot/image/image.hpp"

// A procedural character with known pixels, for tests of sprite sheets.

namespace test {

inline constexpr glm::ivec2 character_cell_size{48, 48};
inline constexpr bulkkot::Pixel character_eye_color{20, 20, 30, 255};

struct CharacterOptions {
    bool has_vertical_motion = false;
    /// Adds an extended arm and a projectile that is not connected to the body.
    bool has_projectile = false;
};

/// Returns the frames of a run cycle that faces right, each of `character_cell_size`.
std::vector<bulkkot::Image> create_run_frames(int frame_count, CharacterOptions options = {});
/// Returns the position of the eye pixel in `frame`.
glm::ivec2 find_eye(const bulkkot::Image& frame);
bulkkot::Image flip_horizontally(const bulkkot::Image& image);

bulkkot::Image create_grid_sheet(const std::vector<bulkkot::Image>& cells, int columns, int margin = 0,
                                 int spacing = 0);
/// Returns a sheet of the trimmed `cells`, with random gaps between them.
bulkkot::Image create_irregular_sheet(const std::vector<bulkkot::Image>& cells, int columns, int seed);

}  // namespace test
