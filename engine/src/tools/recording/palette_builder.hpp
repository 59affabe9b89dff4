#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Collects the distinct colors of opaque frames, for as long as they fit in a GIF's palette.
class PaletteBuilder {
public:
    void add_frame(const Image& frame);
    /// Returns the 16x16 image that ffmpeg's `paletteuse` takes, or `std::nullopt` for over 256 colors.
    [[nodiscard]] std::optional<Image> create_palette() const;

private:
    std::set<std::uint32_t> colors_;
};

}  // namespace bulkkot
