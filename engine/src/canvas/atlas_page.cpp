#include "canvas/atlas_page.hpp"

namespace bulkkot {

std::optional<PixelRect> AtlasPage::add_image(const Image& image) {
    const PixelRect padded = image.get_bounds().get_expanded(gutter);
    const std::optional<glm::ivec2> corner = packer_.allocate(padded.size());
    if (!corner) return {};
    pending_uploads.push_back({*corner, crop_image(image, padded)});
    return image.get_bounds().get_translated(*corner + gutter);
}

}  // namespace bulkkot
