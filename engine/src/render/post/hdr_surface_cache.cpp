#include "render/post/hdr_surface_cache.hpp"

#include <algorithm>
#include <ranges>

namespace bulkkot {

std::span<const OffscreenSurface> HdrSurfaceCache::get_surfaces(std::span<const glm::ivec2> sizes) {
    auto& [current, previous] = sets_;
    const auto get_size = [](const OffscreenSurface& surface) { return surface.get_surface().size; };
    if (!std::ranges::equal(current, sizes, {}, get_size)) std::swap(current, previous);
    if (!std::ranges::equal(current, sizes, {}, get_size)) {
        current.clear();
        for (const glm::ivec2 size : sizes) current.emplace_back(size, PixelFormat::rgba16f);
    }
    return current;
}

std::int64_t HdrSurfaceCache::get_allocated_bytes() const {
    constexpr std::int64_t pixel_bytes = 8;
    std::int64_t bytes = 0;
    for (const OffscreenSurface& surface : sets_ | std::views::join)
        bytes += pixel_bytes * surface.get_surface().size.x * surface.get_surface().size.y;
    return bytes;
}

}  // namespace bulkkot
