#include "sprite/repack.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numeric>
#include <ranges>

#include "image/limits.hpp"
#include "sprite/packer.hpp"

namespace bulkkot {
namespace {

/// Border around each trimmed frame, in pixels. It is transparent, or repeats the frame's edge.
constexpr int padding = 1;

Image extract_padded_image(const Sheet& sheet, const Frame& frame, const PixelRect& content) {
    const PixelRect padded = content.get_expanded(padding);
    const PixelRect clipped = padded.get_intersection({{0, 0}, frame.size});
    return crop_image(extract_frame_image(sheet, frame, clipped), padded.get_translated(-clipped.min));
}

/// Returns the rectangle of each image on an approximately square page.
std::vector<PixelRect> pack_images(const std::vector<Image>& images) {
    double area = 0;
    int width = 0;
    for (const Image& image : images) {
        area += static_cast<double>(image.get_pixels().size());
        width = std::max(width, image.size().x);
    }
    width = std::max(width, static_cast<int>(std::sqrt(1.15 * area)));
    std::vector<std::size_t> order(images.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return images[i].size().y; });

    RectPacker packer({width, std::min(max_image_side, max_image_square * max_image_square / width)});
    std::vector<PixelRect> rects(images.size());
    for (const std::size_t i : order) {
        const std::optional<glm::ivec2> position = packer.allocate(images[i].size());
        if (!position || width > max_image_side)
            throw Error(
                std::format("the frames do not fit one page with the area of {0}x{0}. Split the sheet.",
                            max_image_square));
        rects[i] = {*position, *position + images[i].size()};
    }
    return rects;
}

}  // namespace

Sheet repack_sheet(const Sheet& sheet) {
    Sheet packed{.frames = sheet.frames, .clips = sheet.clips, .scale = sheet.scale};
    std::vector<Image> images;
    images.reserve(packed.frames.size());
    // The keys are the width and a view of the pixels of each of `images`.
    std::map<std::pair<int, std::string_view>, std::size_t> indices;
    std::vector<std::size_t> frame_images;
    for (Frame& frame : packed.frames) {
        PixelRect content = find_content_bounds(sheet, frame);
        if (content.empty()) content = {{0, 0}, {1, 1}};
        Image image = extract_padded_image(sheet, frame, content);
        const std::span pixels = image.get_pixels();
        const std::string_view bytes(reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes());
        const auto [entry, is_new] = indices.try_emplace({image.size().x, bytes}, images.size());
        if (is_new) images.push_back(std::move(image));
        frame_images.push_back(entry->second);
        frame = {frame.name, 0, {}, {}, frame.size, content.min, frame.pivot, frame.duration};
    }

    const std::vector<PixelRect> rects = pack_images(images);
    Image& page = packed.pages.emplace_back(compute_bounds(rects).max);
    for (const auto& [image, rect] : std::views::zip(images, rects)) page.paste(image, rect.min);
    for (auto [frame, index] : std::views::zip(packed.frames, frame_images))
        frame.area = rects[index].get_expanded(-padding);
    return packed;
}

}  // namespace bulkkot
