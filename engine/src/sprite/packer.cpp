#include "sprite/packer.hpp"

#include <stb_rect_pack.h>

#include <vector>

namespace bulkkot {

// Heap-allocated because the stb context holds pointers into itself.
struct RectPacker::Skyline {
    stbrp_context context{};
    std::vector<stbrp_node> nodes;
};

RectPacker::RectPacker(glm::ivec2 page_size) : skyline_(std::make_unique<Skyline>()) {
    skyline_->nodes.resize(static_cast<std::size_t>(page_size.x));
    stbrp_init_target(&skyline_->context, page_size.x, page_size.y, skyline_->nodes.data(), page_size.x);
}

RectPacker::RectPacker(RectPacker&& other) noexcept = default;
RectPacker& RectPacker::operator=(RectPacker&& other) noexcept = default;
RectPacker::~RectPacker() = default;

std::optional<glm::ivec2> RectPacker::allocate(glm::ivec2 size) {
    stbrp_rect rect{};
    rect.w = size.x;
    rect.h = size.y;
    if (stbrp_pack_rects(&skyline_->context, &rect, 1) == 0) return {};
    return glm::ivec2(rect.x, rect.y);
}

}  // namespace bulkkot
