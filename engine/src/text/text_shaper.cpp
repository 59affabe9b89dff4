#include "text/text_shaper.hpp"

#include <algorithm>

#include "bulkkot/io/unicode.hpp"

namespace bulkkot {
namespace {

constexpr std::size_t max_cached_lines = 16'384;

}  // namespace

ShapedLine TextShaper::shape(std::string_view text, int size) {
    ShapedLine line = get_cached_line(text);
    for (PositionedGlyph& glyph : line.glyphs) glyph.pen *= static_cast<float>(size);
    line.width *= static_cast<float>(size);
    return line;
}

std::string TextShaper::truncate(std::string_view text, int size, float max_width) {
    if (measure_width(text, size) <= max_width + 0.5F) return std::string(text);
    const std::u32string characters = decode_utf8(text);
    const auto make_prefix = [&](std::size_t length) {
        return encode_utf8(characters.substr(0, length) + U'…');
    };
    const auto fits_up_to = [&](const char32_t& last) {
        return measure_width(make_prefix(static_cast<std::size_t>(&last - characters.data()) + 1), size) <=
               max_width;
    };
    auto length =
        static_cast<std::size_t>(std::ranges::partition_point(characters, fits_up_to) - characters.begin());
    while (length > 0 && is_combining(characters[length])) --length;
    return make_prefix(length);
}

Font& TextShaper::get_font(std::uint32_t font_index) {
    const auto found = fonts_.find(font_index);
    return (found != fonts_.end() ? found
                                  : fonts_.emplace(font_index, system_fonts_.get_file(font_index)).first)
        ->second;
}

const ShapedLine& TextShaper::get_cached_line(std::string_view text) {
    if (const auto found = line_cache_.find(text); found != line_cache_.end()) return found->second;
    if (line_cache_.size() >= max_cached_lines) line_cache_.clear();
    ShapedLine line;
    for (const TextRun& run : split_into_runs(text)) {
        auto parts = split_by_font(run);
        if (run.right_to_left) std::ranges::reverse(parts);
        for (const auto& [font_index, characters] : parts) {
            const ShapedLine part = get_font(font_index).shape(characters, run.right_to_left);
            for (const PositionedGlyph& glyph : part.glyphs)
                line.glyphs.push_back({glyph.id, font_index, glyph.pen + glm::vec2(line.width, 0)});
            line.width += part.width;
        }
    }
    return line_cache_.emplace(text, std::move(line)).first->second;
}

// One font for the whole run keeps an accented letter in the style of its neighbors.
std::vector<std::pair<std::uint32_t, std::u32string>> TextShaper::split_by_font(const TextRun& run) const {
    std::optional<std::uint32_t> common_font = system_fonts_.find_font(run.text, run.is_emoji);
    if (!common_font) common_font = system_fonts_.find_font(run.text);
    if (common_font) return {{*common_font, run.text}};

    std::vector<std::pair<std::uint32_t, std::u32string>> parts;
    for (const char32_t& character : run.text) {
        const std::uint32_t font_index = system_fonts_.find_font({&character, 1}).value_or(0);
        if (parts.empty() || (parts.back().first != font_index && !is_combining(character)))
            parts.emplace_back(font_index, U"");
        parts.back().second += character;
    }
    return parts;
}

}  // namespace bulkkot
