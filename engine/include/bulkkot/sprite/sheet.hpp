#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bulkkot/core/time.hpp"
#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// The rotation with which a frame is stored on its page.
enum class FrameRotation { none, clockwise, half, counterclockwise };

/// One animation frame. Its page stores only the trimmed rectangle; the remainder is transparent.
struct Frame {
    /// The name in the atlas file, or a generated one.
    std::string name{};
    /// Index into Sheet::pages.
    std::size_t page = 0;
    /// The trimmed rectangle, in page coordinates.
    PixelRect area{};
    /// How `area` is rotated on the page.
    FrameRotation rotation = FrameRotation::none;
    /// Size of the untrimmed, unrotated frame.
    glm::ivec2 size{};
    /// Top left corner of the trimmed rectangle within the untrimmed frame.
    glm::ivec2 offset{};
    /// Origin for positioning, rotation and mirroring, as a fraction of `size`.
    glm::vec2 pivot{0.5F};
    /// How long the frame is shown.
    Duration duration = std::chrono::milliseconds(100);
    /// Page rectangles that overlap `area` but belong to neighboring frames.
    std::vector<PixelRect> excluded_rects{};

    /// Returns the trimmed rectangle in the coordinates of the untrimmed frame.
    [[nodiscard]] PixelRect get_trimmed_rect() const;
    /// Returns the pivot in pixels of the untrimmed frame.
    [[nodiscard]] glm::vec2 get_pivot_pixel() const { return pivot * glm::vec2(size); }
    /// Enlarges the frame to contain `bounds`, keeping the pivot on the same image pixel.
    void grow_to(const PixelRect& bounds);
};

/// The order in which a clip plays its frames.
enum class Direction { forward, reverse, ping_pong, ping_pong_reverse };

/// A named sequence of a sheet's frames and its playback mode.
struct Clip {
    /// The name for Sheet::get_clip().
    std::string name{};
    /// Indices into Sheet::frames.
    std::vector<std::size_t> frames{};
    /// The playback order.
    Direction direction = Direction::forward;
    /// Number of passes; 0 loops forever. Each direction of a ping-pong is one pass.
    int passes = 0;

    /// Returns whether `direction` is one of the two ping-pong modes.
    [[nodiscard]] bool is_ping_pong() const {
        return direction == Direction::ping_pong || direction == Direction::ping_pong_reverse;
    }
    /// Returns the frame indices of one cycle in playback order. A ping-pong does not repeat its end frames.
    [[nodiscard]] std::vector<std::size_t> get_cycle_frames() const;

    /// Compares all members.
    bool operator==(const Clip&) const = default;
};

/// A sprite sheet: pages, frames and clips. Every format is read into this structure.
struct Sheet {
    /// The images that store the frames.
    std::vector<Image> pages{};
    /// The frames, in file order.
    std::vector<Frame> frames{};
    /// The clips, in file order.
    std::vector<Clip> clips{};
    /// Sheet pixels per scene unit.
    float scale = 1;
    /// Whether the frames were sliced from an image without frame metadata.
    bool is_sliced = false;
    /// Every file and directory that the sheet was read from.
    std::vector<std::filesystem::path> files{};

    /// Returns the clip called `name`, ignoring case. Throws Error, suggesting the closest name, if there is
    /// none.
    [[nodiscard]] const Clip& get_clip(std::string_view name) const;
};

/// Returns the unrotated pixels of `region`, given in the coordinates of the untrimmed frame.
Image extract_frame_image(const Sheet& sheet, const Frame& frame, const PixelRect& region);
/// Returns the pixels of the untrimmed, unrotated frame.
Image extract_frame_image(const Sheet& sheet, const Frame& frame);
/// Returns the bounding box of the non-transparent pixels, in the coordinates of the untrimmed frame.
PixelRect find_content_bounds(const Sheet& sheet, const Frame& frame);

}  // namespace bulkkot
