#include "tests/support/golden.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdlib>
#include <format>
#include <ranges>
#include <string_view>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/opengl.hpp"

namespace test {

int get_channel_distance(bulkkot::Pixel a, bulkkot::Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int count_differing_pixels(const bulkkot::Image& a, const bulkkot::Image& b, int tolerance) {
    const auto a_pixels = a.get_pixels();
    const auto b_pixels = b.get_pixels();
    if (a.size() != b.size()) return static_cast<int>(std::max(a_pixels.size(), b_pixels.size()));
    int count = 0;
    for (std::size_t i = 0; i < a_pixels.size(); ++i)
        count += get_channel_distance(a_pixels[i], b_pixels[i]) > tolerance ? 1 : 0;
    return count;
}

int count_pixels(const bulkkot::Image& image, bulkkot::Pixel color) {
    return static_cast<int>(std::ranges::count(image.get_pixels(), color));
}

ImageTolerance get_driver_tolerance() {
    if (!std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).contains("llvmpipe"))
        return other_driver_tolerance;
    GLint major_version = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major_version);
    return major_version >= 4 ? reference_driver_tolerance : opengl_33_tolerance;
}

testing::AssertionResult matches_image(const bulkkot::Image& actual, const bulkkot::Image& expected,
                                       ImageTolerance tolerance) {
    if (actual.size() != expected.size()) {
        return testing::AssertionFailure()
               << std::format("the size is {}x{}, and {}x{} is expected", actual.size().x, actual.size().y,
                              expected.size().x, expected.size().y);
    }
    const auto count_above = [&](int levels) { return count_differing_pixels(actual, expected, levels); };
    const int outlier_count = count_above(tolerance.levels);
    if (outlier_count <= tolerance.max_outlier_count) return testing::AssertionSuccess();
    const int max_distance = std::ranges::max(
        std::views::zip_transform(get_channel_distance, actual.get_pixels(), expected.get_pixels()));
    return testing::AssertionFailure() << std::format(
               "{} pixels differ by more than {} levels, and {} may. The largest difference is {}; pixels "
               "above "
               "2, 4 and 8 levels: {}, {}, {}",
               outlier_count, tolerance.levels, tolerance.max_outlier_count, max_distance, count_above(2),
               count_above(4), count_above(8));
}

testing::AssertionResult matches_golden(const bulkkot::Image& actual, const std::string& name,
                                        ImageTolerance tolerance) {
    const std::filesystem::path golden_path = SOURCE_DIR "/tests/data/golden/" + name + ".png";
    const bulkkot::Image expected = exists(golden_path) ? bulkkot::load_image(golden_path) : bulkkot::Image();
    testing::AssertionResult result = matches_image(actual, expected, tolerance);
    if (result) return result;

    const std::filesystem::path output_directory = BUILD_DIR "/failed-images";
    save_png(actual, output_directory / (name + ".png"));
    if (actual.size() == expected.size()) {
        const auto get_difference = [&](glm::ivec2 position) {
            return bulkkot::Pixel(glm::ivec3(get_channel_distance(actual[position], expected[position])),
                                  255);
        };
        save_png(bulkkot::generate_image(actual.size(), get_difference),
                 output_directory / (name + "-difference.png"));
    }
    return result << ". Compare " << golden_path << " with the files in " << output_directory;
}

}  // namespace test
