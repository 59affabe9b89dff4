#pragma once

#include <map>
#include <string>

#include "text/font.hpp"
#include "text/runs.hpp"

namespace bulkkot {

/// Shapes a line of UTF-8 in any mix of scripts and directions, with font fallback. Sizes are in pixels per
/// em.
class TextShaper {
public:
    /// Throws Error if no font is installed.
    explicit TextShaper(FontWeight weight) : system_fonts_(weight) {}

    [[nodiscard]] const SystemFonts& get_system_fonts() const { return system_fonts_; }
    Font& get_primary_font() { return get_font(0); }

    ShapedLine shape(std::string_view text, int size);
    float measure_width(std::string_view text, int size) {
        return get_cached_line(text).width * static_cast<float>(size);
    }
    /// Returns `text`, or if it is wider than `max_width`, the longest prefix that fits with an ellipsis.
    std::string truncate(std::string_view text, int size, float max_width);
    GlyphImage rasterize(const PositionedGlyph& glyph, int size) {
        return get_font(glyph.font).rasterize(glyph.id, size);
    }

private:
    Font& get_font(std::uint32_t font_index);
    /// Returns the line at one pixel per em. The reference is valid until the next call.
    const ShapedLine& get_cached_line(std::string_view text);
    /// Returns (font index, text) segments of `run` in logical order.
    [[nodiscard]] std::vector<std::pair<std::uint32_t, std::u32string>> split_by_font(
        const TextRun& run) const;

    SystemFonts system_fonts_;
    std::map<std::uint32_t, Font> fonts_;
    std::map<std::string, ShapedLine, std::less<>> line_cache_;
};

}  // namespace bulkkot
