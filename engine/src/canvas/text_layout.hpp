#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bulkkot/canvas/atlas.hpp"
#include "text/text_shaper.hpp"

namespace bulkkot {

/// A line of text as pictures at integer pixel offsets. Valid until the next `TextLayout::lay_out_line`.
struct TextLabel {
    struct GlyphQuad {
        const Picture* picture;
        /// From the label's top left corner to the glyph's.
        glm::vec2 offset;
        bool has_colors;
    };

    std::vector<GlyphQuad> glyphs{};
    /// The advance width and the cap height.
    glm::vec2 size{};
};

/// Lays out text and caches its glyphs in an atlas. Fonts are loaded on first use.
class TextLayout {
public:
    static constexpr int max_size = 1024;

    /// `size` is in pixels per em. Text that is wider than `max_width` is truncated.
    const TextLabel& lay_out_line(Atlas& atlas, std::string_view text, int size, float max_width = INFINITY);
    TextShaper& get_fonts();

private:
    struct Glyph {
        std::optional<Picture> picture;
        glm::vec2 offset;
        bool has_colors;
    };

    struct CachedLabel {
        int size = 0;
        TextLabel label{};
    };

    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    const TextLabel& find_label(Atlas& atlas, std::string_view text, int size);
    const Glyph& get_glyph(Atlas& atlas, const PositionedGlyph& shaped_glyph, int size);

    std::optional<TextShaper> fonts_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, int>, Glyph> glyphs_;
    /// Each string at its most recent size.
    std::unordered_map<std::string, CachedLabel, TextHash, std::equal_to<>> labels_;
    std::size_t cached_byte_count_ = 0;
    std::size_t cached_pixel_count_ = 0;
    std::set<const AtlasPage*> cached_pages_;
};

}  // namespace bulkkot
