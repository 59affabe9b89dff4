#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using testing::HasSubstr;

Image make_test_pattern() {
    return generate_image({37, 21}, [](glm::ivec2 position) {
        return Pixel(position.x * 7, position.y * 12, position.x * position.y % 256, 255 - position.x);
    });
}

TEST(ImageFile, PngRoundTripsExactly) {
    const test::TemporaryDirectory scratch;
    save_png(make_test_pattern(), scratch / "a.png");
    EXPECT_TRUE(load_image(scratch / "a.png") == make_test_pattern());
}

TEST(ImageFile, PngAndJpegVariantsDecodeToStoredColors) {
    const auto count_differences = [](const std::string& name, Pixel left, Pixel right) {
        return test::count_differing_pixels(
            load_image(SOURCE_DIR "/tests/data/samples/images/" + name),
            generate_image({16, 16}, [&](glm::ivec2 position) { return position.x < 8 ? left : right; }),
            name.ends_with(".jpg") ? 3 : 0);
    };
    for (const char* name : {"interlaced.png", "baseline.jpg", "progressive.jpg", "cmyk.jpg"})
        EXPECT_EQ(count_differences(name, {200, 40, 40, 255}, {40, 40, 200, 255}), 0) << name;
    EXPECT_EQ(count_differences("palette.png", {200, 40, 40, 255}, {40, 40, 200, 128}), 0);
    for (const char* name : {"grey16-gamma.png", "grey.jpg"})
        EXPECT_EQ(count_differences(name, {90, 90, 90, 255}, {90, 90, 90, 255}), 0) << name;
}

TEST(ImageFile, AppliesJpegAndTiffOrientation) {
    using namespace std::string_literals;
    const std::string jpeg = test::read_contents(SOURCE_DIR "/tests/data/samples/images/baseline.jpg");
    // The stored image is red on the left and blue on the right.
    for (const auto& [orientation, red_position] :
         {std::pair('\1', glm::ivec2(0, 8)), {'\3', {15, 8}}, {'\6', {8, 0}}, {'\10', {8, 15}}}) {
        const std::string exif =
            "\xFF\xE1\0\42Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0"s + orientation + std::string(7, '\0');
        const Image image = decode_image(std::string(jpeg).insert(2, exif), "x.jpg");
        EXPECT_GT(image[red_position].r, 190) << int{orientation};
        EXPECT_GT(image[15 - red_position].b, 190) << int{orientation};
    }
    for (const auto& [name, top_left] :
         {std::pair("o6.tif", Pixel(255, 255, 0, 255)), {"o8.tif", Pixel(0, 0, 255, 255)}}) {
        const Image image = load_image(SOURCE_DIR "/tests/data/samples/images/"s + name);
        EXPECT_EQ(image.size(), glm::ivec2(2, 3));
        EXPECT_EQ((image[{0, 0}]), top_left) << name;
    }
}

TEST(ImageFile, InvalidFileErrorNamesFile) {
    const test::TemporaryDirectory scratch;
    save_png(make_test_pattern(), scratch / "a.png");
    const std::string png = test::read_contents(scratch / "a.png");
    const auto get_error = [](std::string_view bytes) {
        return test::get_exception_message([&] { decode_image(bytes, "x.png"); });
    };

    for (const char* bytes : {"", "hello, this is only text"})
        EXPECT_THAT(get_error(bytes), HasSubstr("x.png: this is not a PNG"));
    EXPECT_THAT(get_error(png.substr(0, png.size() / 2)),
                HasSubstr("x.png: this PNG is damaged (unexpected end of file)"));
    const std::string jpeg = test::read_contents(SOURCE_DIR "/tests/data/samples/images/baseline.jpg");
    for (std::size_t length = 3; length < jpeg.size() - 2; ++length)
        ASSERT_THAT(get_error(jpeg.substr(0, length)), HasSubstr("x.png: this JPEG is damaged")) << length;
    for (std::size_t position = png.find("IDAT"); position < png.find("IEND") - 4; position += 7) {
        std::string flipped = png;
        flipped[position] ^= 4;
        ASSERT_THAT(get_error(flipped), HasSubstr("damaged")) << position;
    }
    save_png(Image({16'385, 1}), scratch / "wide.png");
    EXPECT_THAT(get_error(test::read_contents(scratch / "wide.png")),
                HasSubstr("x.png: the image is 16385x1, and the limit"));
}

TEST(Image, HalvingIgnoresColorOfTransparentPixels) {
    Image image({2, 2}, {0, 255, 0, 0});
    image[{0, 0}] = image[{1, 1}] = {200, 0, 0, 255};
    EXPECT_EQ((halve_image(premultiply_alpha(image))[{0, 0}]), Pixel(100, 0, 0, 128));
}

}  // namespace
}  // namespace bulkkot
