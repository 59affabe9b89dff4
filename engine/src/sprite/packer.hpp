#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <optional>

namespace bulkkot {

/// Allocates rectangles on a page incrementally, with a skyline packer.
class RectPacker {
public:
    explicit RectPacker(glm::ivec2 page_size);
    RectPacker(RectPacker&& other) noexcept;
    RectPacker& operator=(RectPacker&& other) noexcept;
    ~RectPacker();

    /// Returns the top left corner of the allocated rectangle, or `std::nullopt` if `size` does not fit.
    std::optional<glm::ivec2> allocate(glm::ivec2 size);

private:
    struct Skyline;
    std::unique_ptr<Skyline> skyline_;
};

}  // namespace bulkkot
