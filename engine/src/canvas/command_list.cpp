#include "canvas/command_list.hpp"

#include <algorithm>

#include "canvas/atlas_page.hpp"

namespace bulkkot {

double QuadGeometry::get_mean_pixels(glm::dvec2 surface_size, float pixel_ratio) const {
    const double mean = area * pixel_ratio * pixel_ratio / static_cast<double>(quads.size());
    // This argument order converts NaN to the area of the surface.
    return std::max(std::min(surface_size.x * surface_size.y, mean), 1.0);
}

CommandList create_copy_list(const std::shared_ptr<AtlasPage>& page, glm::ivec2 size) {
    const Quad quad{.x_axis = {size.x, 0},
                    .y_axis = {0, size.y},
                    .texels = page->get_drawn_texels(),
                    .color = Pixel(255)};
    const Material material{page, size == page->size ? Filter::nearest : Filter::smooth};
    return {.background = Color(0), .commands = {{QuadGeometry{{quad}, false, quad.get_area()}, material}}};
}

}  // namespace bulkkot
