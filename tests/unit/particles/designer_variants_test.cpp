#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "tests/support/temporary_directory.hpp"

// What cocos2d, Cocos Creator and Starling add to Particle Designer's files.

namespace bulkkot {
namespace {

/// A red pixel as a PNG, in a zlib stream, in base64.
constexpr const char* zlib_texture =
    "eJzrDPBz5+WS4mJgYOD19HAJAtKMIMzBBiTlRY90giVcHEMq5iT/OH/ggzwDKwPj/86ZtrJACQZPVz+XdU4JTQDMxBAe";

struct DesignerVariants : testing::Test {
    test::TemporaryDirectory directory;

    [[nodiscard]] Emitter import_plist(const std::map<std::string, std::string>& values) const {
        std::string text =
            "<plist><dict><key>maxParticles</key><real>100</real><key>particleLifespan</key><real>2</real>";
        for (const auto& [key, value] : values)
            text.append("<key>").append(key).append("</key><string>").append(value).append("</string>");
        return load_effect(directory.create_file("a.plist", text + "</dict></plist>")).emitters.at(0);
    }
};

TEST_F(DesignerVariants, EmissionRateReplacesTheDerivedRateAndThePoolStillLimitsIt) {
    EXPECT_EQ(import_plist({}).rate, 50);
    EXPECT_EQ(import_plist({{"emissionRate", "5"}}).rate, 5);
    EXPECT_EQ(import_plist({{"emissionRate", "900"}, {"duration", "-1"}}).pool, 100);
}

TEST_F(DesignerVariants, OnlyGroupedParticlesMoveWithTheirEmitter) {
    EXPECT_EQ(import_plist({{"positionType", "2"}}).space, Space::local);
    EXPECT_EQ(import_plist({{"positionType", "1"}}).space, Space::world);
}

TEST_F(DesignerVariants, RotationIsDirReplacesTheStartingRotation) {
    const Emitter emitter =
        import_plist({{"rotationIsDir", "1"}, {"rotationStart", "30"}, {"rotationEnd", "50"}});
    EXPECT_TRUE(emitter.align);
    EXPECT_EQ(emitter.angle, Range{});
    EXPECT_EQ(emitter.end_angle, Range{20});
}

TEST_F(DesignerVariants, CocosCreatorBlendCodesMatchOpenGlCodes) {
    for (const auto& [creator, opengl] : {std::pair("2", "770"),
                                          {"3", "772"},
                                          {"4", "771"},
                                          {"6", "768"},
                                          {"7", "774"},
                                          {"8", "769"},
                                          {"9", "775"}}) {
        EXPECT_TRUE(import_plist({{"blendFuncSource", "1"}, {"blendFuncDestination", creator}}) ==
                    import_plist({{"blendFuncSource", "1"}, {"blendFuncDestination", opengl}}))
            << creator;
    }
}

TEST_F(DesignerVariants, TextureFileOverridesEmbeddedZlibTexture) {
    const std::map<std::string, std::string> values{{"textureFileName", "t.png"},
                                                    {"textureImageData", zlib_texture}};
    EXPECT_EQ(import_plist(values).texture.image->get_pixels()[0], Pixel(255, 0, 0, 255));
    save_png(Image({2, 2}, {0, 255, 0, 255}), directory / "t.png");
    EXPECT_EQ(import_plist(values).texture.image->get_pixels()[0], Pixel(0, 255, 0, 255));
}

TEST_F(DesignerVariants, NonSquareTextureKeepsItsAspectRatioOnlyInPex) {
    save_png(Image({8, 32}, Pixel(255)), directory / "t.png");
    const Emitter emitter =
        load_effect(
            directory.create_file("a.pex",
                                  "<particleEmitterConfig><maxParticles value='1'/><texture name='t.png'/>"
                                  "<startParticleSize value='20'/></particleEmitterConfig>"))
            .emitters.at(0);
    EXPECT_EQ(emitter.aspect, 0.25F);
    EXPECT_EQ(emitter.size, Range{80});
    EXPECT_EQ(import_plist({{"textureFileName", "t.png"}}).aspect, 1);
}

TEST_F(DesignerVariants, BinaryPlistMatchesXmlPlist) {
    EXPECT_TRUE(load_effect(SOURCE_DIR "/tests/data/samples/spark-binary.plist").emitters.at(0).life ==
                load_effect(SOURCE_DIR "/tests/data/samples/spark.plist").emitters.at(0).life);
    EXPECT_EQ(load_effect(SOURCE_DIR "/tests/data/samples/spark-binary.plist").emitters.at(0).rate,
              load_effect(SOURCE_DIR "/tests/data/samples/spark.plist").emitters.at(0).rate);
    EXPECT_THAT(test::get_exception_message(
                    [&] { load_effect(directory.create_file("b.plist", "bplist00 cut short")); }),
                testing::HasSubstr("b.plist: this binary property list is damaged"));
}

TEST_F(DesignerVariants, UnsupportedFormatErrorNamesTheFormat) {
    for (const auto& [file, expected] :
         {std::pair(
              directory.create_file("a.json", R"({"lifetime": {"min": 1, "max": 2}, "frequency": 0.01})"),
              "a.json: this is a Pixi particle effect"),
          {directory.create_file("a.p",
                                 "Fire\r\n- Delay -\r\nactive: false\r\n- Duration - \r\nlowMin: 1.0\r\n"),
           "a.p: this is a libGDX particle effect"}}) {
        EXPECT_THAT(test::get_exception_message([&] { load_effect(file); }), testing::HasSubstr(expected));
        EXPECT_THAT(test::get_exception_message([&] { load_sheet(file); }), testing::HasSubstr(expected));
    }
}

}  // namespace
}  // namespace bulkkot
