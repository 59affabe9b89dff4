#pragma once

#include <gtest/gtest.h>

#include "bulkkot/image/image.hpp"

namespace test {

/// Returns the largest difference of any channel, in levels.
int get_channel_distance(bulkkot::Pixel a, bulkkot::Pixel b);
/// Counts the pixels that differ by more than `tolerance` levels. All pixels differ if the sizes do.
int count_differing_pixels(const bulkkot::Image& a, const bulkkot::Image& b, int tolerance = 0);
int count_pixels(const bulkkot::Image& image, bulkkot::Pixel color);

/// At most `max_outlier_count` pixels may differ by more than `levels`.
struct ImageTolerance {
    int levels = 0;
    int max_outlier_count = 0;
};

/// For llvmpipe with OpenGL 4.3, which drew the golden images. Two levels allow for rounding in the 8-bit
/// blending of overlapping layers; the largest measured difference is 2.
inline constexpr ImageTolerance reference_driver_tolerance{2, 0};
/// For llvmpipe with OpenGL 3.3, which draws with instancing what the golden images drew with the splat.
/// Instancing rounds after each particle; the largest measured difference is 9.
inline constexpr ImageTolerance opengl_33_tolerance{10, 0};
/// For any other driver, whose rasterization and half-float rounding differ. The errors add up where many
/// particles overlap.
inline constexpr ImageTolerance other_driver_tolerance{12, 40};

/// Returns the tolerance for the current OpenGL context.
ImageTolerance get_driver_tolerance();

testing::AssertionResult matches_image(const bulkkot::Image& actual, const bulkkot::Image& expected,
                                       ImageTolerance tolerance);

/// Compares with tests/data/golden/NAME.png. A failure saves the actual image and the difference in the build
/// directory.
testing::AssertionResult matches_golden(const bulkkot::Image& actual, const std::string& name,
                                        ImageTolerance tolerance = get_driver_tolerance());

}  // namespace test
