#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "bulkkot/image/image.hpp"

namespace bulkkot::software {

/// For one row of an image, the span that contains all visible texels, and the longest fully opaque span. An
/// empty span begins at the image width and ends at 0.
struct OpaqueSpans {
    std::int16_t visible_begin, visible_end, opaque_begin, opaque_end;
};

/// The spans of each image on an atlas page, for occlusion culling.
class OpaqueSpanIndex {
public:
    /// `corner` and `image` include a border of `gutter` texels.
    void add_image(glm::ivec2 corner, const Image& image, int gutter);
    /// The rows of the image whose first texel inside the gutter is `corner`.
    [[nodiscard]] std::span<const OpaqueSpans> get_rows(glm::ivec2 corner) const {
        return rows_.at(get_key(corner));
    }

private:
    static int get_key(glm::ivec2 corner) { return corner.y * 65'536 + corner.x; }

    std::unordered_map<int, std::vector<OpaqueSpans>> rows_;
};

}  // namespace bulkkot::software
