#include "game/sheet_viewer/sheet_description.hpp"

#include <array>
#include <format>

#include "bulkkot/core/strings.hpp"

namespace game {
namespace {

std::string format_count(std::size_t count, std::string_view noun) {
    return std::format("{} {}{}", bulkkot::format_thousands(static_cast<std::int64_t>(count)), noun,
                       count == 1 ? "" : "s");
}

}  // namespace

std::string describe_sheet(const bulkkot::Sheet& sheet) {
    glm::ivec2 min_size = sheet.frames.front().size;
    glm::ivec2 max_size = min_size;
    for (const bulkkot::Frame& frame : sheet.frames) {
        min_size = glm::min(min_size, frame.size);
        max_size = glm::max(max_size, frame.size);
    }
    return std::format(
        "{} of {}{}x{}, {}", format_count(sheet.frames.size(), "frame"), min_size == max_size ? "" : "up to ",
        max_size.x, max_size.y,
        sheet.is_sliced ? "sliced from the image" : "on " + format_count(sheet.pages.size(), "page"));
}

std::string describe_playback(const bulkkot::Clip& clip) {
    constexpr std::array directions{"", "reverse", "ping-pong", "reverse ping-pong"};
    const std::string direction = directions.at(static_cast<std::size_t>(clip.direction));
    if (clip.passes == 0) return direction.empty() ? "loop" : direction;
    const std::string repeat = clip.passes == 1 ? "once" : std::format("{} passes", clip.passes);
    return direction.empty() ? repeat : direction + ", " + repeat;
}

}  // namespace game
