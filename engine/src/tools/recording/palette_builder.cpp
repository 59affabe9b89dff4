#include "tools/recording/palette_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace bulkkot {
namespace {

constexpr std::size_t max_palette_colors = 256;

}  // namespace

void PaletteBuilder::add_frame(const Image& frame) {
    Pixel previous{};
    for (const Pixel pixel : frame.get_pixels()) {
        if (colors_.size() > max_palette_colors) return;
        if (std::exchange(previous, pixel) != pixel) colors_.insert(std::bit_cast<std::uint32_t>(pixel));
    }
}

std::optional<Image> PaletteBuilder::create_palette() const {
    if (colors_.empty() || colors_.size() > max_palette_colors) return {};
    Image palette({16, 16}, std::bit_cast<Pixel>(*colors_.rbegin()));
    // The encoder marks the pixels that did not change with a transparent entry, if one is free.
    palette.get_pixels().back() = {};
    std::ranges::transform(colors_, palette.get_pixels().begin(),
                           [](std::uint32_t color) { return std::bit_cast<Pixel>(color); });
    return palette;
}

}  // namespace bulkkot
