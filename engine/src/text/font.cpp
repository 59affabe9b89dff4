#include "text/font.hpp"

#include <freetype/freetype.h>
#include <hb.h>

#include <format>

#include "bulkkot/core/error.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {

struct Font::Face {
    UniqueHandle<FT_LibraryRec_, FT_Done_FreeType> library;
    UniqueHandle<FT_FaceRec_, FT_Done_Face> outlines;
    UniqueHandle<hb_font_t, hb_font_destroy> shaper;

    [[nodiscard]] float get_pixels_per_unit(int size) const {
        return static_cast<float>(size) /
               static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper.get())));
    }
};

Font::Font(const FontFile& file) : face_(std::make_unique<Face>()) {
    FT_Library library = nullptr;
    FT_Face outlines = nullptr;
    if (FT_Init_FreeType(&library) == 0)
        FT_New_Face(library, file.path.string().c_str(), file.index, &outlines);
    face_->library.reset(library);
    face_->outlines.reset(outlines);
    if (outlines == nullptr || !(FT_IS_SCALABLE(outlines) || FT_HAS_COLOR(outlines))) {
        throw Error(std::format("{}: this is not a scalable font. Install the package fonts-nanum.",
                                file.path.string()));
    }

    const UniqueHandle<hb_blob_t, hb_blob_destroy> bytes(
        hb_blob_create_from_file(file.path.string().c_str()));
    const UniqueHandle<hb_face_t, hb_face_destroy> tables(
        hb_face_create(bytes.get(), static_cast<unsigned>(file.index)));
    face_->shaper.reset(hb_font_create(tables.get()));
}

Font::~Font() = default;

ShapedLine Font::shape(std::u32string_view text, bool right_to_left) const {
    const UniqueHandle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    const std::vector<std::uint32_t> points(text.begin(), text.end());
    hb_buffer_add_utf32(buffer.get(), points.data(), static_cast<int>(points.size()), 0, -1);
    hb_buffer_set_direction(buffer.get(), right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(face_->shaper.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const float scale = face_->get_pixels_per_unit(1);
    ShapedLine line;
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec2 offset = glm::vec2(positions[i].x_offset, -positions[i].y_offset) * scale;
        line.glyphs.push_back({glyphs[i].codepoint, 0, glm::vec2(line.width, 0) + offset});
        line.width += static_cast<float>(positions[i].x_advance) * scale;
    }
    return line;
}

GlyphImage Font::rasterize(std::uint32_t glyph, int size) {
    FT_Face outlines = face_->outlines.get();
    // Color emoji are fixed-size bitmaps.
    const bool is_scalable = FT_IS_SCALABLE(outlines);
    const FT_Error size_error = is_scalable ? FT_Set_Pixel_Sizes(outlines, 0, static_cast<FT_UInt>(size))
                                            : FT_Select_Size(outlines, outlines->num_fixed_sizes - 1);
    const auto flags = static_cast<FT_Int32>(FT_LOAD_RENDER | FT_LOAD_COLOR |
                                             (is_scalable ? FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING : 0));
    if (size_error != 0 || FT_Load_Glyph(outlines, glyph, flags) != 0) return {};

    const FT_Bitmap& bitmap = outlines->glyph->bitmap;
    const bool has_colors = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    Image image = generate_image(glm::ivec2(bitmap.width, bitmap.rows), [&](glm::ivec2 position) {
        const unsigned char* row = bitmap.buffer + std::ptrdiff_t{position.y} * bitmap.pitch;
        const int first = 4 * position.x;
        return has_colors ? Pixel(row[first + 2], row[first + 1], row[first], row[first + 3])
                          : Pixel(255, 255, 255, row[position.x]);
    });
    const glm::vec2 offset(outlines->glyph->bitmap_left, -outlines->glyph->bitmap_top);
    if (!has_colors || image.get_pixels().empty()) return {std::move(image), offset};
    const float scale = static_cast<float>(size) / static_cast<float>(outlines->size->metrics.y_ppem);
    return {unpremultiply_alpha(downscale_image(image, glm::ceil(glm::vec2(image.size()) * scale))),
            glm::round(offset * scale), true};
}

float Font::get_cap_height(int size) const {
    hb_codepoint_t capital = 0;
    hb_glyph_extents_t extents{};
    hb_font_get_nominal_glyph(face_->shaper.get(), 'H', &capital);
    hb_font_get_glyph_extents(face_->shaper.get(), capital, &extents);
    return static_cast<float>(extents.y_bearing) * face_->get_pixels_per_unit(size);
}

}  // namespace bulkkot
