#include "canvas/text_layout.hpp"

#include <algorithm>

namespace bulkkot {
namespace {

// Without this limit, text that changes size, as during a window resize, would retain atlas pages
// indefinitely.
constexpr std::size_t max_cached_pixels = 8'000'000;
// One glyph retains a page whose other pictures have been freed.
constexpr std::size_t max_cached_pages = 4;
// Text that changes in every frame reaches this limit, at about 50 bytes of cache per byte of text.
constexpr std::size_t max_cached_bytes = 200'000;

}  // namespace

TextShaper& TextLayout::get_fonts() {
    return fonts_ ? *fonts_ : fonts_.emplace(FontWeight::bold);
}

const TextLabel& TextLayout::lay_out_line(Atlas& atlas, std::string_view text, int size, float max_width) {
    const bool has_excess_glyphs =
        cached_pixel_count_ > max_cached_pixels || cached_pages_.size() > max_cached_pages;
    if (has_excess_glyphs) {
        cached_pages_.clear();
        glyphs_.clear();
        cached_pixel_count_ = 0;
    }
    if (has_excess_glyphs || cached_byte_count_ > max_cached_bytes) {
        labels_.clear();
        cached_byte_count_ = 0;
    }

    size = std::clamp(size, 1, max_size);
    if (max_width == INFINITY) return find_label(atlas, text, size);
    return find_label(atlas, get_fonts().truncate(text, size, max_width), size);
}

const TextLabel& TextLayout::find_label(Atlas& atlas, std::string_view text, int size) {
    auto found = labels_.find(text);
    if (found != labels_.end() && found->second.size == size) return found->second.label;
    if (found == labels_.end()) {
        found = labels_.emplace(text, CachedLabel{}).first;
        cached_byte_count_ += text.size();
    }

    const ShapedLine line = get_fonts().shape(text, size);
    TextLabel label{
        .size = glm::round(glm::vec2(line.width, get_fonts().get_primary_font().get_cap_height(size)))};
    for (const PositionedGlyph& shaped_glyph : line.glyphs) {
        const auto& [picture, offset, has_colors] = get_glyph(atlas, shaped_glyph, size);
        if (picture)
            label.glyphs.push_back(
                {&*picture, glm::round(shaped_glyph.pen) + offset + glm::vec2(0, label.size.y), has_colors});
    }
    found->second = {size, std::move(label)};
    return found->second.label;
}

const TextLayout::Glyph& TextLayout::get_glyph(Atlas& atlas, const PositionedGlyph& shaped_glyph, int size) {
    const std::tuple key(shaped_glyph.font, shaped_glyph.id, size);
    if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;

    const auto [image, offset, has_colors] = get_fonts().rasterize(shaped_glyph, size);
    Glyph created{{}, offset, has_colors};
    if (!image.get_pixels().empty()) created.picture = atlas.add(image, {.pivot = {0, 0}, .shrinks = false});
    if (created.picture) cached_pages_.insert(created.picture->levels.front().page.get());
    cached_pixel_count_ += image.get_pixels().size();
    return glyphs_.emplace(key, std::move(created)).first->second;
}

}  // namespace bulkkot
