#include "render/software/opaque_spans.hpp"

#include <algorithm>
#include <tuple>

namespace bulkkot::software {

void OpaqueSpanIndex::add_image(glm::ivec2 corner, const Image& image, int gutter) {
    std::vector<OpaqueSpans>& rows = rows_[get_key(corner + gutter)];
    const auto width = static_cast<std::int16_t>(image.size().x - 2 * gutter);
    for (int y = gutter; y < image.size().y - gutter; ++y) {
        OpaqueSpans row{width, 0, width, 0};
        for (std::int16_t x = 0, run_begin = 0; x < width; ++x) {
            const auto next = static_cast<std::int16_t>(x + 1);
            const Pixel pixel = image[{x + gutter, y}];
            if (pixel != Pixel())
                std::tie(row.visible_begin, row.visible_end) =
                    std::pair(std::min(row.visible_begin, x), next);
            if (pixel.a < 255) {
                run_begin = next;
            } else if (next - run_begin > row.opaque_end - row.opaque_begin) {
                std::tie(row.opaque_begin, row.opaque_end) = std::pair(run_begin, next);
            }
        }
        rows.push_back(row);
    }
}

}  // namespace bulkkot::software
