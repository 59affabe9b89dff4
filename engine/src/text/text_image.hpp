#pragma once

#include "text/text_shaper.hpp"

namespace bulkkot {

/// Rasterizes centered lines of white text into one tightly cropped image, which is empty if no glyph is
/// visible. The offset is relative to the center of the first baseline.
GlyphImage rasterize_text(TextShaper& shaper, std::string_view text, int size);

}  // namespace bulkkot
