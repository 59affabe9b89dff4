#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "bulkkot/image/image.hpp"
#include "text/system_fonts.hpp"

namespace bulkkot {

struct PositionedGlyph {
    std::uint32_t id = 0;
    /// Font index in the TextShaper.
    std::uint32_t font = 0;
    /// Position relative to the start of the baseline.
    glm::vec2 pen{};
};

struct ShapedLine {
    std::vector<PositionedGlyph> glyphs;
    float width = 0;
};

struct GlyphImage {
    /// White with coverage in alpha, unless `has_colors`. Empty for a space.
    Image image;
    /// Top left corner relative to the pen position.
    glm::ivec2 offset{};
    bool has_colors = false;
};

/// One font face, which shapes text and rasterizes glyphs. Sizes are in pixels per em.
class Font {
public:
    explicit Font(const FontFile& file);
    ~Font();

    /// Shapes `text` of one script and direction at one pixel per em.
    [[nodiscard]] ShapedLine shape(std::u32string_view text, bool right_to_left) const;
    GlyphImage rasterize(std::uint32_t glyph, int size);
    [[nodiscard]] float get_cap_height(int size) const;

private:
    struct Face;
    std::unique_ptr<Face> face_;
};

}  // namespace bulkkot
