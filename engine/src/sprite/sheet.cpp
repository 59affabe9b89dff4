#include "bulkkot/sprite/sheet.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "image/orientation.hpp"

namespace bulkkot {
namespace {

/// Returns the Exif orientation of a frame that is stored with `rotation`.
unsigned get_orientation(FrameRotation rotation) {
    return std::array{1U, 8U, 3U, 6U}.at(static_cast<std::size_t>(rotation));
}

}  // namespace

PixelRect Frame::get_trimmed_rect() const {
    return {offset, offset + get_upright_size(area.size(), get_orientation(rotation))};
}

void Frame::grow_to(const PixelRect& bounds) {
    const PixelRect grown = PixelRect{{0, 0}, size}.get_union(bounds);
    if (grown.size() == size) return;
    pivot = (get_pivot_pixel() - glm::vec2(grown.min)) / glm::vec2(grown.size());
    offset -= grown.min;
    size = grown.size();
}

std::vector<std::size_t> Clip::get_cycle_frames() const {
    std::vector<std::size_t> order = frames;
    if (direction == Direction::reverse || direction == Direction::ping_pong_reverse)
        std::ranges::reverse(order);
    if (!is_ping_pong()) return order;
    for (std::size_t index = order.size(); index > 2; --index) order.push_back(order[index - 2]);
    return order;
}

const Clip& Sheet::get_clip(std::string_view name) const {
    if (const auto exact = std::ranges::find(clips, name, &Clip::name); exact != clips.end()) return *exact;
    std::vector<std::string> names;
    for (const Clip& candidate : clips) {
        if (to_lower(names.emplace_back(candidate.name)) == to_lower(name)) return candidate;
    }
    if (names.empty())
        throw Error(std::format("there is no clip '{}'. This sheet has none.", to_printable(name)));
    throw Error(std::format("there is no clip '{}'. Did you mean {}?", to_printable(name),
                            to_printable(find_closest_match(name, names))));
}

Image extract_frame_image(const Sheet& sheet, const Frame& frame, const PixelRect& region) {
    if (frame.page >= sheet.pages.size())
        throw Error(std::format("the frame '{}' is on page {}, but the page count is {}. Add the page.",
                                to_printable(frame.name), frame.page, sheet.pages.size()));
    Image stored(frame.area.size());
    stored.paste(sheet.pages[frame.page], -frame.area.min);
    for (const PixelRect& excluded : frame.excluded_rects)
        stored.fill(excluded.get_translated(-frame.area.min), {});
    stored = make_upright(std::move(stored), get_orientation(frame.rotation));
    if (region == frame.get_trimmed_rect()) return stored;
    Image image(region.size());
    image.paste(stored, frame.offset - region.min);
    return image;
}

Image extract_frame_image(const Sheet& sheet, const Frame& frame) {
    return extract_frame_image(sheet, frame, {{0, 0}, frame.size});
}

PixelRect find_content_bounds(const Sheet& sheet, const Frame& frame) {
    return find_content_bounds(extract_frame_image(sheet, frame, frame.get_trimmed_rect()))
        .get_translated(frame.offset);
}

}  // namespace bulkkot
