#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct EffectFiles : testing::Test {
    test::TemporaryDirectory directory;

    [[nodiscard]] Effect load_text(std::string_view text, const char* name = "a.toml") const {
        return load_effect(directory.create_file(name, text));
    }
    [[nodiscard]] std::string get_load_error(std::string_view text, const char* name = "a.toml") const {
        return test::get_exception_message([&] { static_cast<void>(load_text(text, name)); });
    }
    [[nodiscard]] Emitter import_pex(const std::string& elements) const {
        return load_text(make_pex(elements), "a.pex").emitters.at(0);
    }

    static std::string make_pex(const std::string& elements) {
        return "<particleEmitterConfig>\n<maxParticles value='100'/>\n" + elements +
               "\n</particleEmitterConfig>";
    }
};

// Never edit the sample: every later release must open it.
TEST_F(EffectFiles, VersionOneLoadsAndEveryPropertyRoundTrips) {
    Effect effect = load_effect(SOURCE_DIR "/tests/data/samples/effect-v1.toml");
    // These keys are newer than the sample.
    effect.emitters[0].aspect = 3;
    effect.emitters[0].align = true;
    for (const EmitterProperty& property : get_emitter_properties()) {
        EXPECT_TRUE(std::ranges::any_of(effect.emitters, [&](const Emitter& emitter) {
            return property.get_value(emitter) != property.default_value;
        })) << property.name;
    }
    EXPECT_EQ(effect.emitters[0].life, (Range{0.5F, 1.25F}));
    EXPECT_EQ(effect.emitters[0].gradient[1], (CurveKey<glm::vec3>{0.5F, {1, 0, 0}}));
    EXPECT_EQ(effect.emitters[2].boxes.at(0), (Rect{{-30, 10}, {40, 20}}));

    save_effect(effect, directory / "deep/er/copy.toml");
    Effect copy = load_effect(directory / "deep/er/copy.toml");
    for (std::size_t i = 0; i < copy.emitters.size(); ++i) {
        for (const auto member : {&Emitter::picture, &Emitter::texture}) {
            EffectImage& effect_image = copy.emitters[i].*member;
            if (effect_image.image && *effect_image.image == *(effect.emitters[i].*member).image)
                effect_image = effect.emitters[i].*member;
        }
    }
    EXPECT_TRUE(copy == effect);
}

TEST_F(EffectFiles, SavingKeepsComments) {
    const Effect effect = load_text(
        "# one\nversion = 1\n# two\n[[emitter]] # three\n# four\nname = 'a # b' # five\ndrag = 0 # six\n"
        "gradient = [ # seven\n '#fff', # eight\n]\n# nine\n");
    const std::string saved = serialize_effect(effect, {});
    for (const char* word : {"# one\n", "# two\n", "# three\n", "# four\n# five\nname", "# six\ndrag",
                             "# seven\n", "# eight\n", "# nine\n"})
        EXPECT_THAT(saved, HasSubstr(word));
    EXPECT_THAT(saved, testing::EndsWith("# nine\n"));
    EXPECT_EQ(serialize_effect(load_text(saved), {}), saved);
}

TEST_F(EffectFiles, EquivalentTomlSyntaxLoadsTheSameEffect) {
    const Effect expected = load_text(
        "version = 1\n[[emitter]]\nburst = 100\nshape = \"ring\"\nextent = [5, 5]\ncolor = "
        "\"#ff8800\"\nalpha_curve = [[0, 1], [1, 0]]\n");
    EXPECT_TRUE(expected ==
                load_text("\xEF\xBB\xBF\r\n[Emitter]\r\n  "
                          "COLOR='F80'\r\nalpha_curve=[1.0,0]\r\n\r\nExtent=5\r\nshape='Ring'\r\nburst=1e2",
                          "B.TOML"));
}

TEST_F(EffectFiles, ErrorReportsCauseAndLine) {
    const std::vector<std::pair<const char*, const char*>> invalid_inputs{
        {"sped = 1", "no key 'sped'. Did you mean speed?"},
        {"speed = 'fast'", "speed cannot be the text 'fast'"},
        {"speed = [9, 1]", "speed cannot be [9, 1]. Give a number or an ascending [min, max]"},
        {"drag = nan", "drag cannot be nan"},
        {"gravity = [0, inf]", "gravity cannot be inf"},
        {"gravity = 9.8", "Give [x, y]"},
        {"rate = 1e30", "to 10,000,000"},
        {"burst = 2.5", "an integer"},
        {"blend = 'glow'", "one of add, alpha"},
        {"color = '#ff88zz'", "a color such as"},
        {"size_curve = [[0.5, 1], [0.2, 1]]", "in ascending order"},
        {"texture = 'gone.png'", "gone.png: cannot read it"},
        {"shape = 'picture'", "picture is not set"},
        {"parent = 'a'", "its own ancestor"},
        {"parent = 'b'\n[[emitter]]\nname = 'b'\nparent = 'a'", "its own ancestor"},
        {"parent = 'hed'\n[[emitter]]\nname = 'head'", "Did you mean head?"},
        {"parent = 'b'\n[[emitter]]\nname = 'b'\nfloor = 1", "stepped forces"},
        {"radial = 1\nparent = 'b'\n[[emitter]]\nname = 'b'", "for root emitters only"},
        {"burst = 1\nparent = 'b'\n[[emitter]]\nname = 'b'", "burst must be 0 when trigger is path"},
        {"rate = 1e6\nlife = 60", "the limit is 50,000,000"},
        {"rate = 1e4\nparent = 'b'\n[[emitter]]\nname = 'b'\nburst = 10000", "the limit is 50,000,000"},
        {"parent = 'b'\n[[emitter]]\nname = 'b'\nparent = 'c'\n[[emitter]]\nname = 'c'\nparent = "
         "'d'\n[[emitter]]\nname = 'd'\nparent = 'e'\n[[emitter]]\nname = 'e'",
         "3 deep"},
        {"rate = 1000\nlife = 600\nfloor = 1", "seconds of life in stepped"},
        {"a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a = 1", "nested too deeply"},
        {"speed = ", "not valid TOML"}};
    for (const auto& [lines, expected] : invalid_inputs)
        EXPECT_THAT(get_load_error(std::string("[[emitter]]\nname = 'a'\n") + lines + "\n"),
                    AllOf(HasSubstr("a.toml:3: "), HasSubstr(expected)));
    EXPECT_THAT(get_load_error("future = 1\nversion = 2"), HasSubstr("a.toml:2: this file is version 2"));
    EXPECT_THAT(get_load_error(""), HasSubstr("no emitter"));
}

TEST_F(EffectFiles, ImportConvertsYUpToYDown) {
    const std::string fields =
        "<particleLifeSpan value='2'/><angle value='90'/><AngleVariance value='-10'/><gravity x='1' y='5'/>"
        "<tangentialAcceleration value='7'/><finishParticleSize value='-1'/><rotationEnd value='45'/>";
    const Emitter down = import_pex(fields);
    const Emitter up = import_pex(fields + "<yCoordFlipped value='1'/>");
    EXPECT_EQ(down.direction, (Range{80, 100}));
    EXPECT_EQ(up.direction, (Range{-100, -80}));
    EXPECT_EQ(up.gravity, glm::vec2(1, -5));
    EXPECT_EQ(up.tangential, Range{-7});
    EXPECT_EQ(up.end_angle, Range{45});
    EXPECT_EQ(up.end_size, std::nullopt);
    EXPECT_EQ(up.rate, 50);
    EXPECT_EQ(import_pex(fields + "<emitterType value='1'/>").direction, (Range{260, 280}));
    EXPECT_FALSE(import_pex(fields + "<emitterType value='1'/>").is_stepped());
}

TEST_F(EffectFiles, PlistImportsPoolBlendAndGzippedTiffAndSavesAsToml) {
    const Effect effect = load_effect(SOURCE_DIR "/tests/data/samples/spark.plist");
    const Emitter& emitter = effect.emitters.at(0);
    EXPECT_EQ(emitter.rate, 4000);
    EXPECT_EQ(emitter.pool, 40);
    EXPECT_EQ(emitter.gravity, glm::vec2(0, 30));
    EXPECT_EQ(emitter.source_factor, BlendFactor::one);
    EXPECT_EQ(emitter.color_mix, ColorMix::clamped_channels);
    const Image& texture = *emitter.texture.image;
    EXPECT_EQ((texture[{1, 0}]), Pixel(0, 255, 0, 128));
    EXPECT_EQ((texture[{0, 1}]), Pixel(0, 0, 255, 255));

    const std::filesystem::path other = directory.create_file("ours.png", "someone else's");
    save_effect(effect, directory / "ours.toml");
    save_effect(effect, directory / "ours.toml");
    Effect saved_effect = load_effect(directory / "ours.toml");
    EXPECT_EQ(test::read_contents(other), "someone else's");
    EXPECT_EQ(saved_effect.emitters[0].texture.file, directory / "ours-2.png");
    EXPECT_TRUE(*saved_effect.emitters[0].texture.image == texture);
    saved_effect.emitters[0].texture = emitter.texture;
    EXPECT_TRUE(saved_effect == effect);
}

TEST_F(EffectFiles, ImportFindsTextureInItsDirectoryAndReadsUtf16) {
    save_png(Image({3, 3}), directory / "dot.png");
    EXPECT_EQ(import_pex(R"(<texture name='C:\art\dot.png' data=''/>)").texture.file, directory / "dot.png");
    std::string wide = "\xFF\xFE";
    for (const char character : make_pex("<speed value='8'/>")) wide += {character, '\0'};
    EXPECT_EQ(load_text(wide, "a.PEX").emitters[0].speed, Range{8});
}

TEST_F(EffectFiles, ImportErrorReportsCauseAndLine) {
    for (const auto& [element, expected] : {std::pair("<speed value='NaN'/>", "speed cannot be 'NaN'"),
                                            {"<speed value='1,5'/>", "a point for decimals"},
                                            {"<speed value='1e9'/>", "speed is out of range"},
                                            {"<blendFuncSource value='55'/>", "blend factor"},
                                            {"<texture name='gone.png'/>", "gone.png: cannot read it"},
                                            {"<texture data='H4sIAAAAAAAA'/>", "embedded texture is damaged"},
                                            {"<texture data='TU0AKgAAQAg='/>", "TIFF is damaged"},
                                            {"<speed value=1/>", "not valid XML"}}) {
        EXPECT_THAT(get_load_error(make_pex(element), "a.pex"),
                    AllOf(HasSubstr("a.pex:3: "), HasSubstr(expected)));
    }
    EXPECT_THAT(get_load_error("<plist><dict><key>frames</key><dict/></dict></plist>", "a.plist"),
                HasSubstr("not a particle effect"));
}

}  // namespace
}  // namespace bulkkot
