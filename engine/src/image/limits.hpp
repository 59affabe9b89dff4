#pragma once

#include <cstddef>
#include <cstdint>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/image/image_file.hpp"

namespace bulkkot {

inline constexpr std::size_t max_image_file_bytes = std::size_t{256} << 20U;
/// The maximum pixel count of an image is the square of this value.
inline constexpr int max_image_square = 8'192;
inline constexpr std::size_t max_frames = 100'000;
/// Maximum number of pages in an atlas file.
inline constexpr std::size_t max_pages = 1000;

inline bool is_within_image_limits(glm::ivec2 size) {
    return size.x <= max_image_side && size.y <= max_image_side &&
           size.x * size.y <= max_image_square * max_image_square;
}

inline void require_count(std::size_t count, std::size_t limit, std::string_view noun) {
    if (count <= limit) return;
    throw Error(std::format("the sheet exceeds the limit of {} {}. Split it.",
                            format_thousands(static_cast<std::int64_t>(limit)), noun));
}

inline void require_frame_count(std::size_t count) {
    require_count(count, max_frames, "frames");
}

/// Limits the number and total area of a set of images, so that a small file cannot allocate gigabytes.
class PixelBudget {
public:
    /// The pixel limit is `side` squared.
    explicit PixelBudget(int side = max_image_side) : side_(side) {}

    void add(glm::ivec2 size) {
        require_frame_count(++image_count_);
        pixel_count_ += std::int64_t{size.x} * size.y;
        if (pixel_count_ <= side_ * side_) return;
        throw Error(std::format("the images total more pixels than the limit of {0}x{0}. Use fewer.", side_));
    }

private:
    std::int64_t side_;
    std::size_t image_count_ = 0;
    std::int64_t pixel_count_ = 0;
};

}  // namespace bulkkot
