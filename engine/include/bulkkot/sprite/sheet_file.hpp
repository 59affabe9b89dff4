#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

/// The cell counts of a uniform grid.
struct Grid {
    /// Number of cells in a row.
    int columns = 1;
    /// Number of cells in a column.
    int rows = 1;

    /// Compares all members.
    bool operator==(const Grid&) const = default;
};

/// Options for slicing a bare image, which is one without frame metadata.
struct SliceOptions {
    /// A fixed grid; `std::nullopt` detects and aligns the frames.
    std::optional<Grid> grid{};
    /// Makes a solid background transparent and omits empty cells.
    bool clears_background = true;
};

/// Loads a JSON, XML or libGDX atlas, a directory of images, an animated GIF or PNG, or a bare image, which
/// is sliced with `options`. The result has at least one clip. Throws Error, naming the file and any invalid
/// frame.
Sheet load_sheet(const std::filesystem::path& path, const SliceOptions& options = {});

/// Returns "hero" for hero.json, hero.atlas.txt and hero/.
std::string get_sheet_name(const std::filesystem::path& path);

/// Returns equally sized frames in reading order, with a clip `name` of all frames and one clip per row.
/// Throws Error if `image` is blank, a cell is smaller than a pixel, or there are too many frames.
Sheet slice_image(Image image, const std::string& name, const SliceOptions& options = {});

/// If `image` has a solid background color, makes it transparent and removes it from antialiased edges.
/// White, gray and black also occur in art, so they are cleared only where connected to the border. Boxes
/// behind frames and grid lines between them are cleared too.
void clear_background(Image& image);

}  // namespace bulkkot
