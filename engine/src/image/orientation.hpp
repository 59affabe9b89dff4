#pragma once

#include "bulkkot/image/image.hpp"

// `orientation` is the TIFF and Exif Orientation tag, from 1 (upright) to 8. Other values count as upright.

namespace bulkkot {

inline glm::ivec2 get_upright_size(glm::ivec2 size, unsigned orientation) {
    return orientation >= 5 && orientation <= 8 ? glm::ivec2(size.y, size.x) : size;
}

inline Image make_upright(Image stored, unsigned orientation) {
    if (orientation <= 1 || orientation > 8) return stored;
    const bool reverses_columns = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool reverses_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const glm::ivec2 last = stored.size() - 1;
    return generate_image(get_upright_size(stored.size(), orientation), [&](glm::ivec2 position) {
        const glm::ivec2 source = orientation >= 5 ? glm::ivec2(position.y, position.x) : position;
        return stored[{reverses_columns ? last.x - source.x : source.x,
                       reverses_rows ? last.y - source.y : source.y}];
    });
}

}  // namespace bulkkot
