#include <gmock/gmock.h>

#include <format>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "sprite/formats/aseprite_writer.hpp"
#include "tests/support/property.hpp"
#include "tests/support/temporary_directory.hpp"
#include "tests/support/test_character.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Pixel get_marker_color(int x, int y) {
    return {10 + 40 * x, 10 + 40 * y, 77, 255};
}

struct SheetFormats : testing::Test {
    test::TemporaryDirectory directory;
    /// A 3x2 image at (1, 2) in a 6x5 frame.
    Image expected_frame = generate_image({6, 5}, [](glm::ivec2 position) {
        return PixelRect{{1, 2}, {4, 4}}.contains(position) ? get_marker_color(position.x - 1, position.y - 2)
                                                            : Pixel();
    });

    /// The page stores that image upright at x = 0, clockwise at 4, counterclockwise at 8 and inverted at 12.
    SheetFormats() {
        Image page({16, 4});
        for (int y = 0; y < 2; ++y) {
            for (int x = 0; x < 3; ++x)
                page[{x, y}] = page[{5 - y, x}] = page[{8 + y, 2 - x}] = page[{14 - x, 1 - y}] =
                    get_marker_color(x, y);
        }
        save_png(page, directory / "page.png");
    }

    Sheet load(std::string_view name, std::string_view text) const {
        return load_sheet(directory.create_file(name, text));
    }
    std::string get_error(std::string_view name, std::string_view text) const {
        return test::get_exception_message([&] { load(name, text); });
    }

    void expect_frames(const Sheet& sheet, std::size_t count) const {
        EXPECT_EQ(sheet.frames.size(), count);
        for (const Frame& frame : sheet.frames)
            EXPECT_TRUE(extract_frame_image(sheet, frame) == expected_frame) << frame.name;
    }
};

std::string make_entry(std::string_view extra = "", int x = 0) {
    return std::format(R"({{"frame": {{"x": {}, "y": 0, "w": 3, "h": 2.0}}, "sourceSize": {{"w": 6, "h": 5}},
        "spriteSourceSize": {{"x": 1, "y": 2, "w": 3, "h": 2}}{}{}}})",
                       x, extra.empty() ? "" : ", ", extra);
}

std::string make_hash_json(const std::vector<std::string>& names,
                           std::string_view meta = R"("image": "page.png")", std::string_view extra = "") {
    std::string frames;
    for (const std::string& name : names)
        frames += std::format(R"({}"{}": {})", frames.empty() ? "" : ",", name, make_entry());
    return std::format(R"({{"frames": {{{}}}, "meta": {{{}}}{}}})", frames, meta, extra);
}

TEST_F(SheetFormats, RotationAndTrimDecodeIdenticallyInEveryFormat) {
    expect_frames(load("a.json", std::format(R"({{"frames": [{}, {}], "meta": {{"image": "page.png"}}}})",
                                             make_entry(), make_entry(R"("rotated": true)", 4))),
                  2);
    expect_frames(load("a.XML", R"(<TextureAtlas imagePath="page.png">
        <SubTexture name="a" x="0" y="0" width="3" height="2" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5"/>
        <SubTexture name="b" x="4.0" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5"/>
        </TextureAtlas>)"),
                  2);
    expect_frames(load("old.atlas.txt",
                       "\r\npage.png\r\nsize: 16, 4\r\na\r\n  rotate: true\r\n  xy: 8, 0\r\n  size: 3, 2\r\n"
                       "  orig: 6, 5\r\n  offset: 1, 1\r\n  index: -1"),
                  1);
    expect_frames(load("new.atlas",
                       "page.png\nsize:16,4\na\nbounds:0,0,3,2\noffsets:1,1,6,5\n\n"
                       "b\nbounds:8,0,3,2\noffsets:1,1,6,5\nrotate:90\n"
                       "c\nbounds:12,0,3,2\noffsets:1,1,6,5\nrotate:180\n"
                       "d\nbounds:4,0,3,2\noffsets:1,1,6,5\nrotate:270\n"),
                  4);
}

TEST_F(SheetFormats, AcceptsByteOrderMarksAndUtf16) {
    const std::string text = make_hash_json({"a"});
    std::string little_endian = "\xFF\xFE";
    std::string big_endian = "\xFE\xFF";
    for (const char character : text) {
        little_endian += {character, 0};
        big_endian += {0, character};
    }
    for (const std::string& bytes : {"\xEF\xBB\xBF" + text, little_endian, big_endian})
        expect_frames(load("a.json", bytes), 1);
}

TEST_F(SheetFormats, TagsIndexFramesInFileOrder) {
    const Sheet sheet =
        load("a.json", make_hash_json({"z", "y", "10", "2"}, R"("image": "page.png", "frameTags": [
        {"name": "go", "from": 0, "to": 3, "direction": "pingpong_reverse", "repeat": "2"}, {"name": "go", "from": 1, "to": 1}])"));
    EXPECT_EQ(sheet.frames[2].name, "10");
    EXPECT_THAT(sheet.clips,
                ElementsAre(Clip{"go", {0, 1, 2, 3}, Direction::ping_pong_reverse, 2}, Clip{"go", {1}}));
}

TEST_F(SheetFormats, GroupsFramesByNameInNaturalOrder) {
    const Sheet sheet = load("hero.json", make_hash_json({"run10.png", "idle", "run2.png", "run1.png",
                                                          "jump (2)", "jump (1)", "7", "walk_01_left"}));
    EXPECT_THAT(sheet.clips, ElementsAre(Clip{"hero", {6}}, Clip{"idle", {1}}, Clip{"jump", {5, 4}},
                                         Clip{"run", {3, 2, 0}}, Clip{"walk_left", {7}}));
}

TEST_F(SheetFormats, GroupingIgnoresNumbersThatAreNotFrameIndices) {
    const Sheet sheet = load("a.json", make_hash_json({"run_1@2x.png", "run_0@2x.png", "f_0_delay-0.1s",
                                                       "f_1_delay-0.04s", "p1_0", "p1_1", "p2_0", "p2_1"}));
    EXPECT_THAT(sheet.clips,
                ElementsAre(Clip{"f", {2, 3}}, Clip{"p1", {4, 5}}, Clip{"p2", {6, 7}}, Clip{"run", {1, 0}}));
}

TEST_F(SheetFormats, DirectoryHasClipPerSubdirectoryAndIgnoresExportedPages) {
    for (const char* name : {"pack/preview.png", "pack/PNG/run/0.png", "pack/PNG/run/1.png"})
        save_png(expected_frame, directory / name);
    export_sheet(load_sheet(directory / "pack"), directory / "pack/atlas.json");
    EXPECT_THAT(load_sheet(directory / "pack").clips,
                ElementsAre(Clip{"PNG/run", {0, 1}}, Clip{"preview", {2}}));
}

TEST_F(SheetFormats, ReadsMultiplePagesOfPhaserPixiAndLibgdx) {
    save_png(Image({3, 2}, Pixel(255)), directory / "white.png");
    const Sheet phaser = load(
        "phaser.json",
        std::format(
            R"({{"textures": [{{"image": "page.png", "frames": [{0}]}}, {{"image": "white.png", "frames": [{0}]}}]}})",
            make_entry()));
    ASSERT_TRUE(exists(directory.create_file(
        "more.json",
        make_hash_json({"b"}, R"("image": "white.png", "related_multi_packs": ["pixi.json"])"))));
    const Sheet pixi = load(
        "pixi.json",
        make_hash_json({"a"}, R"("image": "page.png", "scale": "2", "related_multi_packs": ["more.json"])",
                       R"(, "animations": {"go": ["b", "a", "b"]})"));
    const Sheet gdx = load("gdx.atlas",
                           "page.png\nrun\nbounds:0,0,3,2\noffsets:1,1,6,5\nindex:10\n\nwhite."
                           "png\nrun\nbounds:0,0,3,2\noffsets:1,1,6,5\nindex:2");
    for (const Sheet* sheet : {&phaser, &pixi, &gdx}) {
        EXPECT_TRUE(extract_frame_image(*sheet, sheet->frames.at(0)) == expected_frame);
        EXPECT_EQ((extract_frame_image(*sheet, sheet->frames.at(1))[{1, 2}]), Pixel(255));
    }
    EXPECT_THAT(pixi.get_clip("go").frames, ElementsAre(1, 0, 1));
    EXPECT_EQ(pixi.scale, 2);
    EXPECT_THAT(gdx.get_clip("run").frames, ElementsAre(1, 0));
    EXPECT_EQ(gdx.frames[0].name, "run_10");
}

TEST_F(SheetFormats, ReadsPivotsAndInnerPadding) {
    const Sheet json = load(
        "a.json", std::format(R"({{"frames": [{}, {}], "meta": {{"image": "page.png", "slices": [{{"keys":
        [{{"frame": 0, "bounds": {{"x": 1, "y": 1}}, "pivot": {{"x": 2, "y": 4}}}}]}}]}}}})",
                              make_entry(R"("anchor": {"x": 0, "y": 1}, "pivot": {"x": 1, "y": 0})"),
                              make_entry(R"("duration": 250)")));
    EXPECT_EQ(json.frames[0].pivot, glm::vec2(0, 1));
    EXPECT_EQ(json.frames[1].get_pivot_pixel(), glm::vec2(3, 5));
    EXPECT_EQ(json.frames[1].duration, 250ms);
    const Sheet xml =
        load("page.xml", R"(<TextureAtlas><SubTexture name="a0" width="4" height="2" pivotX="1" pivotY="2"/>
        <SubTexture name="a1" width="2" height="4"/><SubTexture name="b0" width="2" height="2"/></TextureAtlas>)");
    EXPECT_EQ(xml.frames[1].get_pivot_pixel(), glm::vec2(1, 2));
    EXPECT_EQ(xml.frames[2].pivot, glm::vec2(0.5F));
    const Sheet padded =
        load("page.json",
             R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "sourceSize": {"w": 1, "h": 1},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}}]})");
    EXPECT_TRUE(extract_frame_image(padded, padded.frames[0]) == Image({1, 1}, get_marker_color(1, 1)));
}

TEST_F(SheetFormats, ConvertsPremultipliedPageToStraightAlpha) {
    save_png(Image({1, 1}, {64, 0, 0, 128}), directory / "glass.png");
    EXPECT_EQ((load("a.atlas", "glass.png\npma:true\na\nbounds:0,0,1,1").pages[0][{0, 0}]),
              Pixel(128, 0, 0, 128));
}

TEST_F(SheetFormats, ResolvesStaleImagePaths) {
    for (const char* image : {"/artist/page.png", R"(C:\\art\\page.png)", "old/PAGE.PNG"})
        expect_frames(load("a.json", make_hash_json({"a"}, std::format(R"("image": "{}")", image))), 1);
    expect_frames(load("page.json", make_hash_json({"a"}, R"("image": "sheet.png")")), 1);
    EXPECT_THAT(get_error("page.atlas", "page.png\na\nbounds:0,0,1,1\n\npage2.png\nb\nbounds:0,0,1,1"),
                HasSubstr("page2.png is missing"));
}

TEST_F(SheetFormats, ErrorNamesFileAndFrame) {
    const std::string valid = make_hash_json({"a"});
    EXPECT_THAT(get_error("a.json", make_hash_json({"a"}, R"("image": "gone.png")")),
                HasSubstr("a.json: the image gone.png is missing"));
    EXPECT_THAT(
        get_error("page.json", std::format(R"({{"frames": {{"far": {}}}}})", make_entry("", 14))),
        HasSubstr(
            "page.json: frame 'far': the 3x2 rectangle at (14, 0) is not within page.png, which is 16x4"));
    EXPECT_THAT(get_error("page.json",
                          make_hash_json({"a"}, R"("frameTags": [{"name": "run", "from": 0, "to": 1}])")),
                HasSubstr("page.json: tag 'run': the frame range 0 to 1 is not within 0 to 0"));
    EXPECT_THAT(get_error("page.json", make_hash_json({"a"}, "", R"(, "animations": {"go": ["b"]})")),
                HasSubstr("animation 'go' refers to the frame 'b'"));
    EXPECT_THAT(get_error("page.json", R"({"frames": {"a": {"frame": {"x": 1e30}}}})"),
                HasSubstr("frame 'a': frame.x is 1e+30"));
    EXPECT_THAT(get_error("page.json", make_hash_json({"a", "a"})), HasSubstr("frame 'a' is given twice"));
    EXPECT_THAT(get_error("a.json", valid.substr(0, valid.size() / 2)),
                HasSubstr("a.json: this JSON is invalid or truncated"));
    for (const char* other : {R"({"name": "app"})", "[1, 2]", "7", R"({"frames": 3})"})
        EXPECT_THAT(get_error("a.json", other), HasSubstr("a.json: this JSON is not a sprite sheet"));
    EXPECT_THAT(get_error("a.json", std::string(100'000, '[')), HasSubstr("nested more than 64 deep"));
    EXPECT_THAT(get_error("a.xml", "<TextureAtlas>\n<SubTexture"),
                HasSubstr("a.xml: this XML is invalid or truncated (line 2"));
    EXPECT_THAT(get_error("a.xml", "<html/>"), HasSubstr("a.xml: this XML is not a Sparrow"));
    EXPECT_THAT(get_error("a.atlas", "page.png\nrun\nbounds:0,0,3"),
                HasSubstr("a.atlas: frame 'run': bounds is missing"));
    EXPECT_THAT(get_error("a.txt", "plain text"), HasSubstr("a.txt: this is not a sprite sheet"));
    EXPECT_THAT(get_error("a.json", ""), HasSubstr("a.json: the file is empty"));
}

TEST_F(SheetFormats, DirectoryFramesAreSortedNaturallyAndAligned) {
    const std::vector<Image> poses = test::create_run_frames(11, {.has_projectile = true});
    for (int i = 0; const Image& pose : poses)
        save_png(crop_image(pose, find_content_bounds(pose)), directory / std::format("hero/run{}.PNG", i++));
    ASSERT_TRUE(exists(directory.create_file("hero/._run0.png", "a resource fork")));
    const Sheet sheet = load_sheet(directory / "hero/");
    ASSERT_EQ(sheet.get_clip("run").frames.size(), 11U);
    EXPECT_EQ(sheet.frames[10].name, "run10");
    const auto find_eye_offset = [&](const Frame& frame) {
        return glm::round(glm::vec2(test::find_eye(extract_frame_image(sheet, frame))) -
                          frame.get_pivot_pixel());
    };
    for (const Frame& frame : sheet.frames)
        EXPECT_EQ(find_eye_offset(frame), find_eye_offset(sheet.frames[0])) << frame.name;
}

TEST_F(SheetFormats, CompositesGifFramesWithDelays) {
    const Sheet sheet = load_sheet(SOURCE_DIR "/tests/data/samples/images/disposal.gif");
    std::vector<Image> expected(4, Image({8, 8}));
    for (Image& frame : expected) frame.fill({{0, 0}, {4, 8}}, {255, 0, 0, 255});
    expected[1].fill({{6, 0}, {8, 2}}, {0, 255, 0, 255});
    expected[2].fill({{0, 0}, {2, 8}}, {0, 0, 255, 255});
    expected[3].fill({{0, 0}, {2, 8}}, {});
    expected[3][{7, 7}] = Pixel(255);
    EXPECT_TRUE(sheet.pages == expected);
    EXPECT_THAT(sheet.get_clip("disposal").frames, ElementsAre(0, 1, 2, 3));
    for (std::size_t i = 0; const Duration delay : {50ms, 200ms, 100ms, 70ms})
        EXPECT_EQ(sheet.frames.at(i++).duration, delay);
    const std::string bytes = test::read_contents(sheet.files[0]);
    EXPECT_THAT(get_error("cut.gif", bytes.substr(0, bytes.size() - 9)),
                HasSubstr("cut.gif: this GIF is damaged"));
}

TEST_F(SheetFormats, ExportRoundTripsFramesAndClips) {
    const Image page = load_image(directory / "page.png");
    EXPECT_TRUE(test::check_property([&] {
        Sheet sheet{{page}};
        const int count = test::generate_int(1, 6);
        for (int i = 0; i < count; ++i) {
            const glm::ivec2 corner{test::generate_int(0, 12), test::generate_int(0, 1)};
            sheet.frames.push_back({std::to_string(i),
                                    0,
                                    {corner, corner + test::generate_int(1, 3)},
                                    static_cast<FrameRotation>(test::generate_int(0, 3)),
                                    {7, 6},
                                    glm::ivec2(test::generate_int(0, 3)),
                                    glm::vec2(test::generate_int(0, 9), 3) / 7.0F,
                                    test::generate_int(1, 999) * 1ms});
        }
        for (int clips = test::generate_int(1, 3); clips > 0; --clips) {
            Clip& clip = sheet.clips.emplace_back(Clip{
                "달리기", {}, static_cast<Direction>(test::generate_int(0, 3)), test::generate_int(0, 2)});
            for (int steps = test::generate_int(1, 3); steps > 0; --steps)
                clip.frames.push_back(static_cast<std::size_t>(test::generate_int(0, count - 1)));
        }
        export_sheet(sheet, directory / "out.json");
        Sheet reloaded = load_sheet(directory / "out.json");
        for (const Frame& frame : reloaded.frames) {
            const Frame& source = sheet.frames[std::stoul(frame.name)];
            RC_ASSERT(extract_frame_image(reloaded, frame) == extract_frame_image(sheet, source) &&
                      frame.pivot == source.pivot && frame.duration == source.duration);
        }
        for (Clip& clip : reloaded.clips) {
            for (std::size_t& frame : clip.frames) frame = std::stoul(reloaded.frames[frame].name);
        }
        RC_ASSERT(reloaded.clips == sheet.clips && reloaded.frames.size() >= sheet.frames.size());
    }));
}

TEST_F(SheetFormats, ReadsAnimatedPngFramesAndDelays) {
    const std::filesystem::path file = SOURCE_DIR "/tests/data/samples/images/blink.png";
    const Sheet sheet = load_sheet(file);
    ASSERT_EQ(sheet.frames.size(), 4U);
    EXPECT_EQ(sheet.frames[3].duration, 80ms);
    EXPECT_TRUE(extract_frame_image(sheet, sheet.frames[0]) == load_image(file));
    EXPECT_FALSE(extract_frame_image(sheet, sheet.frames[1]) == load_image(file));
    const std::string bytes = test::read_contents(file);
    EXPECT_THAT(test::get_exception_message([&] {
                    load_sheet(directory.create_file("cut.png", bytes.substr(0, bytes.size() - 20)));
                }),
                HasSubstr("cut.png: this PNG is damaged"));
}

TEST_F(SheetFormats, ExportOverwritesOnlyUneditedPage) {
    Sheet sheet = load("a.json", make_hash_json({"a"}));
    export_sheet(sheet, directory / "out.json");
    sheet.pages[0].fill(sheet.pages[0].get_bounds(), {9, 9, 9, 255});
    export_sheet(sheet, directory / "out.json");
    Image page = load_image(directory / "out.png");
    EXPECT_EQ((page[{1, 1}]), Pixel(9, 9, 9, 255));
    save_png(page, directory / "out.png");
    EXPECT_NO_THROW(export_sheet(sheet, directory / "out.json"))
        << "it was encoded again, with the same pixels";

    page[{1, 1}] = {1, 2, 3, 255};
    save_png(page, directory / "out.png");
    const std::string json = test::read_contents(directory / "out.json");
    sheet.frames[0].duration = 1s;
    EXPECT_THAT(test::get_exception_message([&] { export_sheet(sheet, directory / "out.json"); }),
                HasSubstr("out.png: the sheet's image would replace this file, which was edited"));
    EXPECT_TRUE(load_image(directory / "out.png") == page);
    EXPECT_EQ(test::read_contents(directory / "out.json"), json);
}

TEST_F(SheetFormats, MultiPageSheetRoundTrips) {
    const PixelRect area{{0, 0}, {3, 2}};
    const Sheet sheet{{Image({3, 2}, Pixel(255)), Image({3, 2}, {9, 9, 9, 255})},
                      {{.name = "a", .area = area, .size = {3, 2}},
                       {.name = "b", .page = 1, .area = area, .size = {3, 2}, .duration = 50ms}},
                      {{"clip", {0, 1}}}};
    const std::filesystem::path file = directory / "two.json";
    save_aseprite(sheet, file, get_page_files(file, 2));
    const Sheet loaded = load_sheet(file);
    EXPECT_EQ(loaded.clips, sheet.clips);
    EXPECT_TRUE(extract_frame_image(loaded, loaded.frames.at(1)) == sheet.pages[1]);
    EXPECT_EQ(loaded.frames[1].duration, 50ms);
    EXPECT_TRUE(is_exported_page(directory / "two.page2.png"));
    EXPECT_FALSE(is_exported_page(directory / "two.png"));
}

TEST_F(SheetFormats, ExportDoesNotOverwriteInputOrUnrelatedPng) {
    const Sheet sheet = load("a.json", make_hash_json({"a"}));
    const auto get_export_error = [&](const char* name) {
        return test::get_exception_message([&] { export_sheet(sheet, directory / name); });
    };
    EXPECT_THAT(get_export_error("a.json"), HasSubstr("a.json: this is the file that the sheet reads"));
    EXPECT_THAT(get_export_error("page.json"), HasSubstr("page.png: this is the file that the sheet reads"));
    const std::filesystem::path photo = directory.create_file("photo.png", "mine");
    EXPECT_THAT(get_export_error("photo.json"),
                HasSubstr("photo.png: the sheet's image would replace this file"));
    ASSERT_TRUE(exists(directory.create_file("photo.json", "{}")));
    EXPECT_THAT(get_export_error("photo.json"),
                HasSubstr("photo.png: the sheet's image would replace this file"));
    create_directory(directory / "new.json");
    EXPECT_THAT(get_export_error("new.json"), HasSubstr("a directory"));
    EXPECT_FALSE(exists(directory / "new.png"));
    EXPECT_EQ(test::read_contents(photo), "mine");
}

}  // namespace
}  // namespace bulkkot
