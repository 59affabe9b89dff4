#include "bulkkot/canvas/atlas.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "bulkkot/core/error.hpp"
#include "canvas/atlas_page.hpp"

namespace bulkkot {
namespace {

constexpr int page_side = 2048;
constexpr int min_level_side = 4;
/// Approximate texel capacity of a page, allowing for gaps and gutters.
constexpr std::size_t page_capacity = page_side * page_side * 2 / 3;
/// Transparent texels kept around a trimmed frame, so that filtering fades its edge.
constexpr int trim_margin = 2;

PixelRect get_visible_area(const Sheet& sheet, const Frame& frame) {
    const PixelRect opaque_area = find_content_bounds(sheet, frame);
    return opaque_area.empty() ? PixelRect{{0, 0}, {1, 1}}
                               : opaque_area.get_expanded(trim_margin).get_intersection({{0, 0}, frame.size});
}

}  // namespace

const AtlasRegion& Picture::select_level(float pixels_per_texel) const {
    std::size_t level = 0;
    for (; level + 1 < levels.size() && pixels_per_texel < 0.6F; ++level) pixels_per_texel *= 2;
    return levels[level];
}

float Picture::even_scale(float max_scale, float pixel_ratio) const {
    const float pixels_per_texel = max_scale * pixel_ratio * units_per_texel;
    if (filter == Filter::smooth || pixels_per_texel < 1) return max_scale;
    return std::floor(pixels_per_texel + 1e-4F) / (pixel_ratio * units_per_texel);
}

Picture Atlas::add(const Image& image, const PictureOptions& options) {
    if (image.get_pixels().empty())
        throw Error("Atlas::add: the image is empty. Its width and height must be at least 1.");
    return std::move(add_images({image}, options).front());
}

std::vector<Picture> Atlas::add(const Sheet& sheet) {
    std::vector<std::size_t> indices(sheet.frames.size());
    std::ranges::iota(indices, 0);
    return add(sheet, indices);
}

std::vector<Picture> Atlas::add(const Sheet& sheet, std::span<const std::size_t> frames) {
    std::map<std::size_t, PixelRect> areas;
    for (const std::size_t frame : frames)
        areas.emplace(frame, get_visible_area(sheet, sheet.frames.at(frame)));
    std::vector<Image> images;
    images.reserve(areas.size());
    for (const auto& [frame, area] : areas)
        images.push_back(extract_frame_image(sheet, sheet.frames[frame], area));
    const auto is_pixel_art_image = [](const Image& image) { return is_pixel_art(image); };
    const Filter filter = std::ranges::all_of(images, is_pixel_art_image) ? Filter::nearest : Filter::smooth;

    std::vector<Picture> added = add_images(std::move(images), {.filter = filter});
    std::vector<Picture> pictures(sheet.frames.size());
    for (auto next = added.begin(); const auto& [frame, area] : areas) {
        Picture& picture = pictures[frame] = std::move(*next++);
        picture.pivot = (sheet.frames[frame].get_pivot_pixel() - glm::vec2(area.min)) / picture.size;
        picture.size /= sheet.scale;
        picture.units_per_texel /= sheet.scale;
    }
    return pictures;
}

// Many sprites sample the same level of different pictures in any order, so each level is kept on one page
// if it fits.
std::vector<Picture> Atlas::add_images(std::vector<Image> images, const PictureOptions& options) {
    std::vector<Picture> pictures;
    for (Image& image : images) {
        Picture& picture = pictures.emplace_back(
            Picture{image.size(), options.pivot, options.filter.value_or(Filter::smooth)});
        image = premultiply_alpha(std::move(image));
        for (; get_longer_side(image) > max_texels; picture.units_per_texel *= 2) image = halve_image(image);
    }
    for (;;) {
        std::size_t texels = 0;
        for (const Image& image : images) texels += image.get_pixels().size();
        if (texels == 0) return pictures;
        if (images.size() > 1 && open_page_texels_ + texels > page_capacity) open_page_.reset();
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (images[i].get_pixels().empty()) continue;
            pictures[i].levels.push_back(insert_image(images[i]));
            images[i] = options.shrinks && get_longer_side(images[i]) > min_level_side
                            ? halve_image(images[i])
                            : Image();
        }
    }
}

AtlasRegion Atlas::insert_image(const Image& image) {
    std::shared_ptr<AtlasPage> page = open_page_;
    std::optional<PixelRect> area = page ? page->add_image(image) : std::nullopt;
    if (!area) {
        // A large image gets a dedicated page, and the shared page stays open.
        const bool is_large = get_longer_side(image) > page_side / 2;
        page = std::make_shared<AtlasPage>(is_large ? image.size() + 2 * AtlasPage::gutter
                                                    : glm::ivec2(page_side));
        if (!is_large) {
            open_page_ = page;
            open_page_texels_ = 0;
        }
        area = page->add_image(image);
    }
    if (page == open_page_) open_page_texels_ += image.get_pixels().size();
    return {page, glm::u16vec4(area->min, area->max)};
}

}  // namespace bulkkot
