#include <gmock/gmock.h>

#include "tests/support/temporary_directory.hpp"
#include "text/text_image.hpp"

namespace bulkkot {
namespace {

struct Text : testing::Test {
    TextShaper shaper{FontWeight::bold};

    std::vector<std::pair<std::uint32_t, std::uint32_t>> shape_glyphs(std::string_view text) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> glyphs;
        for (const PositionedGlyph& glyph : shaper.shape(text, 40).glyphs)
            glyphs.emplace_back(glyph.font, glyph.id);
        return glyphs;
    }
};

TEST_F(Text, ComposedAndDecomposedHangulShapeIdentically) {
    EXPECT_EQ(shape_glyphs("불꽃").size(), 2U);
    EXPECT_EQ(shape_glyphs("불꽃"), shape_glyphs("\u1107\u116E\u11AF\u1101\u1169\u11BE"));
    EXPECT_NEAR(shaper.measure_width("불꽃", 40), 76, 8);
    EXPECT_NEAR(rasterize_text(shaper, "불", 40).image.size().y, 36, 6);
}

TEST_F(Text, FallbackFontsCoverEveryScript) {
    for (const auto& [font, id] : shape_glyphs("불꽃 José Łukasz Nguyễn 花火 Ωμέγα שלום سلام 🎆"))
        EXPECT_NE(id, 0U);
    const auto accented = shape_glyphs("José");
    EXPECT_EQ(accented.front().first, accented.back().first) << "one font for a word";
}

TEST_F(Text, RightToLeftRunsAreReorderedAndJoined) {
    const auto mixed = shape_glyphs("aאב");
    EXPECT_THAT(mixed,
                testing::ElementsAre(shape_glyphs("a")[0], shape_glyphs("ב")[0], shape_glyphs("א")[0]));
    EXPECT_NE(shape_glyphs("بب")[0], shape_glyphs("ب")[0]);
}

TEST_F(Text, EmojiSequenceIsOneColorGlyph) {
    const ShapedLine line = shaper.shape("👩\u200D👩\u200D👧", 40);
    ASSERT_EQ(line.glyphs.size(), 1U);
    const GlyphImage glyph = shaper.rasterize(line.glyphs[0], 40);
    EXPECT_TRUE(glyph.has_colors);
    EXPECT_NEAR(glyph.image.size().x, line.width, 3);
}

TEST_F(Text, TruncatesAtCharacterBoundary) {
    EXPECT_EQ(shaper.truncate("불꽃놀이", 40, 500), "불꽃놀이");
    EXPECT_EQ(shaper.truncate("불꽃놀이", 40, shaper.measure_width("불꽃…", 40) + 1), "불꽃…");
    EXPECT_EQ(shaper.truncate("불꽃놀이", 40, 0), "…");
}

TEST(Font, InvalidFileErrorNamesFile) {
    const test::TemporaryDirectory scratch;
    EXPECT_THAT(test::get_exception_message([&] { Font({scratch.create_file("x.ttf", "no")}); }),
                testing::HasSubstr("x.ttf: this is not a scalable font"));
}

}  // namespace
}  // namespace bulkkot
