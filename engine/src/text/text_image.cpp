#include "text/text_image.hpp"

#include "bulkkot/core/strings.hpp"

namespace bulkkot {

GlyphImage rasterize_text(TextShaper& shaper, std::string_view text, int size) {
    std::vector<GlyphImage> glyphs;
    PixelRect bounds;
    float baseline = 0;
    for (const std::string_view line_text : split(text, '\n')) {
        const ShapedLine line = shaper.shape(trim(line_text), size);
        for (const PositionedGlyph& positioned : line.glyphs) {
            GlyphImage& glyph = glyphs.emplace_back(shaper.rasterize(positioned, size));
            glyph.offset += glm::ivec2(glm::round(positioned.pen + glm::vec2(-line.width / 2, baseline)));
            bounds = bounds.get_union({glyph.offset, glyph.offset + glyph.image.size()});
        }
        baseline += 1.2F * static_cast<float>(size);
    }

    Image image(bounds.size(), {255, 255, 255, 0});
    for (const auto& [glyph, offset, has_colors] : glyphs) {
        for (int y = 0; y < glyph.size().y; ++y) {
            for (int x = 0; x < glyph.size().x; ++x) {
                Pixel& pixel = image[offset - bounds.min + glm::ivec2(x, y)];
                if (glyph[{x, y}].a > pixel.a) pixel = glyph[{x, y}];
            }
        }
    }
    return {std::move(image), bounds.min};
}

}  // namespace bulkkot
