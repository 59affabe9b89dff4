#include "bulkkot/canvas/render_target.hpp"

#include <format>

#include "bulkkot/core/error.hpp"
#include "canvas/atlas_page.hpp"

namespace bulkkot {

RenderTarget::RenderTarget(glm::ivec2 size, Filter filter) : picture_{.size = size, .filter = filter} {
    if (glm::clamp(size, 1, max_side) != size)
        throw Error(std::format("RenderTarget: the size is {}x{}, and each side must be from 1 to {}.",
                                size.x, size.y, max_side));
    // A level allocates no memory until it is first drawn.
    std::shared_ptr<AtlasPage> page;
    for (bool is_last = false; !is_last; size = divide_round_up(size, 2)) {
        const std::shared_ptr<AtlasPage> larger_level = page;
        page = std::make_shared<AtlasPage>(size, /*is_target=*/true);
        page->larger_level = larger_level;
        picture_.levels.push_back({page, page->get_drawn_texels()});
        is_last = std::max(size.x, size.y) <= 4;
    }
}

}  // namespace bulkkot
