#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "bulkkot/image/image_file.hpp"
#include "tests/support/golden.hpp"

namespace bulkkot {
namespace {

TEST(GoldenTolerance, RejectsSlightlyWrongImages) {
    for (const std::string name : {"fireworks", "ladder", "shell-willow", "text", "wander"}) {
        SCOPED_TRACE(name);
        const Image golden = load_image(SOURCE_DIR "/tests/data/golden/" + name + ".png");
        const Image shifted = generate_image(golden.size(), [&](glm::ivec2 position) {
            return golden[{std::max(position.x - 1, 0), position.y}];
        });
        const Image dimmed = generate_image(golden.size(), [&](glm::ivec2 position) {
            return Pixel(glm::ivec3(golden[position]) * 98 / 100, golden[position].a);
        });
        Image one_wrong_pixel = golden;
        one_wrong_pixel[golden.size() / 2].g ^= 4;

        EXPECT_TRUE(test::matches_image(golden, golden, test::reference_driver_tolerance));
        EXPECT_FALSE(test::matches_image(dimmed, golden, test::reference_driver_tolerance));
        EXPECT_FALSE(test::matches_image(one_wrong_pixel, golden, test::reference_driver_tolerance));
        for (const test::ImageTolerance tolerance :
             {test::reference_driver_tolerance, test::opengl_33_tolerance, test::other_driver_tolerance}) {
            EXPECT_FALSE(test::matches_image(shifted, golden, tolerance));
            EXPECT_FALSE(test::matches_image(golden, Image(), tolerance)) << "a missing golden image";
        }
    }
}

}  // namespace
}  // namespace bulkkot
