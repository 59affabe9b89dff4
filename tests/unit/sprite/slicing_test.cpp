#include <gmock/gmock.h>

#include "bulkkot/sprite/sheet_file.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/property.hpp"
#include "tests/support/temporary_directory.hpp"
#include "tests/support/test_character.hpp"

namespace bulkkot {
namespace {

using test::create_grid_sheet;
using test::create_run_frames;
using testing::HasSubstr;
using Images = std::vector<Image>;

Images slice_frames(Image image, const SliceOptions& options = {}) {
    const Sheet sheet = slice_image(std::move(image), "hero", options);
    Images frames;
    for (const Frame& frame : sheet.frames) frames.push_back(extract_frame_image(sheet, frame));
    return frames;
}

Image trim_image(const Image& image) {
    return crop_image(image, find_content_bounds(image));
}

/// Checks that `frames` have one size and equal `poses`, in order, up to a common translation.
testing::AssertionResult match_poses(const Images& frames, const Images& poses) {
    if (frames.size() != poses.size()) return testing::AssertionFailure() << frames.size() << " frames";
    const auto get_shift = [&](std::size_t i) {
        return find_content_bounds(frames[i]).min - find_content_bounds(poses[i]).min;
    };
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (frames[i].size() != frames[0].size() || trim_image(frames[i]) != trim_image(poses[i]))
            return testing::AssertionFailure() << "frame " << i << " has the wrong size or pixels";
        if (get_shift(i) != get_shift(0))
            return testing::AssertionFailure() << "frame " << i << " is misaligned";
    }
    return testing::AssertionSuccess();
}

Image composite_over(Pixel background, Image image) {
    for (Pixel& pixel : image.get_pixels())
        pixel = Pixel(
            glm::round(glm::mix(glm::vec3(background), glm::vec3(pixel), static_cast<float>(pixel.a) / 255)),
            255);
    return image;
}

TEST(Slicing, UniformGridYieldsNonEmptyCells) {
    const Images poses = create_run_frames(10, {.has_vertical_motion = true, .has_projectile = true});
    for (const int columns : {1, 3, 4, 10})
        EXPECT_TRUE(slice_frames(create_grid_sheet(poses, columns)) == poses) << columns;
}

TEST(Slicing, PreservesOffsetsWithMarginAndSpacing) {
    EXPECT_TRUE(test::check_property([] {
        const Images poses = create_run_frames(test::generate_int(8, 12), {.has_vertical_motion = true});
        RC_ASSERT(
            match_poses(slice_frames(create_grid_sheet(poses, test::generate_int(4, 8),
                                                       test::generate_int(0, 12), test::generate_int(0, 6))),
                        poses));
    }));
}

TEST(Slicing, PreservesMotionWithinGridCells) {
    Images balls(12, Image({64, 64}));
    for (float angle = 0; Image & ball : balls) {
        const glm::ivec2 center(32.0F + 20.0F * direction(angle += pi / 6));
        ball.fill({center - 6, center + 6}, {200, 0, 0, 255});
    }
    EXPECT_TRUE(slice_frames(create_grid_sheet(balls, 4)) == balls);
}

TEST(Slicing, AlignsIrregularPosesWithDetachedParts) {
    EXPECT_TRUE(test::check_property([] {
        const Images poses =
            create_run_frames(test::generate_int(8, 12), {.has_projectile = test::generate_int(0, 1) == 1});
        RC_ASSERT(match_poses(slice_frames(test::create_irregular_sheet(poses, test::generate_int(3, 6),
                                                                        test::generate_int(0, 9999))),
                              poses));
    }));
}

TEST(Slicing, IrregularStripPreservesOffsetFromBaseline) {
    const Images poses = create_run_frames(8, {.has_vertical_motion = true});
    Image strip({451, 48});
    for (std::size_t i = 0; const int x : {0, 41, 99, 143, 210, 249, 305, 371})
        strip.paste(poses[i++], {x, 0});
    EXPECT_TRUE(match_poses(slice_frames(strip), poses));
}

TEST(Slicing, SplitsTouchingFrames) {
    Images cells;
    for (const Image& pose : create_run_frames(12)) cells.push_back(trim_image(pose));
    EXPECT_TRUE(slice_frames(create_grid_sheet(cells, 4)) == cells);
    EXPECT_TRUE(match_poses(slice_frames(create_grid_sheet(cells, 4, 5)), cells));
}

TEST(Slicing, FractionalCellsDoNotDrift) {
    const Images poses = create_run_frames(25);
    Image sheet({256, 256});
    for (int i = 0; i < 25; ++i)
        sheet.paste(poses[static_cast<std::size_t>(i)],
                    glm::round(glm::vec2(glm::ivec2(i % 5, i / 5)) * 51.2F));
    EXPECT_TRUE(match_poses(slice_frames(sheet), poses));
}

TEST(Slicing, RaggedRowsBecomeClips) {
    Images cells = create_run_frames(12);
    cells[2] = cells[3] = cells[11] = Image(test::character_cell_size);
    const Sheet sheet = slice_image(create_grid_sheet(cells, 4), "hero");
    EXPECT_EQ(sheet.get_clip("hero").frames.size(), 9U);
    EXPECT_THAT(sheet.get_clip("row 1").frames, testing::ElementsAre(0, 1));
    EXPECT_THAT(sheet.get_clip("Row 3").frames, testing::ElementsAre(6, 7, 8));
}

TEST(Slicing, GroupsDetachedHeadWithBody) {
    Images poses = create_run_frames(8);
    for (Image& pose : poses) pose.fill({{0, 17}, {48, 19}}, {});
    EXPECT_TRUE(match_poses(slice_frames(test::create_irregular_sheet(poses, 4, 1)), poses));
}

TEST(Slicing, ExcludesOverlappingNeighborPixels) {
    const Image slash = generate_image({20, 20}, [](glm::ivec2 position) {
        return std::abs(position.x - position.y) < 3 ? Pixel(9, 9, 200, 255) : Pixel();
    });
    Image sheet({61, 20});
    for (const int left : {0, 13, 29, 41}) {
        for (int y = 0; y < 20; ++y)
            sheet.fill({{left + std::max(y - 2, 0), y}, {left + std::min(y + 3, 20), y + 1}}, slash[{0, 0}]);
    }
    EXPECT_TRUE(match_poses(slice_frames(sheet), Images(4, slash)));
}

TEST(Slicing, GroupsScatteredParticlesByCell) {
    Images bursts(8, Image({64, 64}));
    for (float radius = 9; Image & burst : bursts) {
        radius += 2.5F;
        for (int spark = 0; spark < 9; ++spark) {
            const glm::ivec2 position(32.0F + radius * direction(0.7F * static_cast<float>(spark)));
            burst.fill({position - 1, position + 2}, Pixel(255));
        }
    }
    EXPECT_TRUE(slice_frames(create_grid_sheet(bursts, 4)) == bursts);
}

TEST(Slicing, ClearsSolidBackgroundButNotEnclosedWhite) {
    const Images poses = create_run_frames(8);
    for (const Pixel key : {Pixel(255, 0, 255, 255), Pixel(255), Pixel(0, 128, 128, 255)})
        EXPECT_TRUE(slice_frames(composite_over(key, create_grid_sheet(poses, 4))) == poses);
}

TEST(Slicing, ClearsFrameBoxesAndGridLines) {
    const Images poses = create_run_frames(8);
    Images boxed = poses;
    for (Image& pose : boxed) pose = composite_over({0, 200, 255, 255}, pose);
    EXPECT_TRUE(match_poses(
        slice_frames(composite_over({255, 0, 255, 255}, create_grid_sheet(boxed, 4, 2, 2))), poses));
    Image with_grid_lines({197, 99}, {0, 0, 0, 255});
    for (int i = 0; const Image& pose : poses) {
        with_grid_lines.paste(pose, 1 + 49 * glm::ivec2(i % 4, i / 4));
        ++i;
    }
    EXPECT_TRUE(match_poses(slice_frames(with_grid_lines), poses));
}

TEST(Slicing, RemovesBackgroundFromAntialiasedEdges) {
    const Image disc = generate_image({64, 64}, [](glm::ivec2 position) {
        const float inside =
            std::clamp(24 - glm::distance(glm::vec2(position), glm::vec2(31.5F)), 0.0F, 1.0F);
        return Pixel(position.x / 2, 200, position.y / 2, std::lround(255 * inside));
    });
    const Images frames =
        slice_frames(composite_over({255, 0, 255, 255}, create_grid_sheet({disc, disc}, 2)));
    ASSERT_EQ(frames.size(), 2U);
    EXPECT_EQ(test::count_differing_pixels(premultiply_alpha(frames[0]), premultiply_alpha(disc), 6), 0);
}

TEST(Slicing, ExplicitGridPreservesEveryPixel) {
    const Image image = generate_image({100, 10}, [](glm::ivec2 position) {
        return Pixel(position.x < 50 ? 255 : position.x, 0, 255, 255);
    });
    const Images frames = slice_frames(image, {Grid{6, 1}, false});
    ASSERT_EQ(frames.size(), 6U);
    Image joined(image.size());
    for (int x = 0; const Image& frame : frames) {
        EXPECT_EQ(frame.size(), glm::ivec2(17, 10));
        joined.paste(frame, {x, 0});
        x += find_content_bounds(frame).size().x;
    }
    EXPECT_TRUE(joined == image);
}

TEST(Slicing, SinglePoseOrColorYieldsOneFrame) {
    for (const Image& image : {create_run_frames(1, {.has_projectile = true})[0],
                               Image({64, 16}, {255, 0, 255, 255}), Image({1, 1}, Pixel(255))})
        EXPECT_TRUE(slice_frames(image) == Images{image});
}

TEST(Slicing, RejectsZeroOrTooManyFrames) {
    EXPECT_THAT(test::get_exception_message([] { slice_frames(Image({9, 9})); }), HasSubstr("blank"));
    EXPECT_THAT(test::get_exception_message([] {
                    slice_frames(Image({4, 4}), {Grid{5, 1}});
                }),
                HasSubstr("into 5 columns"));
    EXPECT_THAT(test::get_exception_message([] {
                    slice_frames(Image({400, 400}), {Grid{400, 400}});
                }),
                HasSubstr("100,000 frames"));
}

TEST(Slicing, RandomImageYieldsEqualFramesWithinPage) {
    EXPECT_TRUE(test::check_property([] {
        Image image({test::generate_int(1, 90), test::generate_int(1, 90)});
        for (int rect_count = test::generate_int(1, 30); rect_count > 0; --rect_count) {
            const glm::ivec2 position{test::generate_int(0, image.size().x - 1),
                                      test::generate_int(0, image.size().y - 1)};
            image.fill(
                {position, position + glm::ivec2{test::generate_int(1, 20), test::generate_int(1, 20)}},
                Pixel(9, 9, 9, test::generate_int(5, 255)));
        }
        const Sheet sheet = slice_image(image, "scribble");
        for (const Frame& frame : sheet.frames) {
            RC_ASSERT(frame.size == sheet.frames[0].size &&
                      frame.area.get_intersection(image.get_bounds()) == frame.area);
            RC_ASSERT(frame.get_trimmed_rect().get_intersection({{0, 0}, frame.size}) ==
                      frame.get_trimmed_rect());
        }
    }));
}

}  // namespace
}  // namespace bulkkot
