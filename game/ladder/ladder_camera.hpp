#pragma once

#include <optional>

#include "bulkkot/core/geometry.hpp"
#include "game/ladder/ladder.hpp"

namespace game {

/// Maps grid positions (column, row) to screen positions.
struct Projection {
    [[nodiscard]] glm::vec2 operator()(glm::vec2 grid_position) const {
        return origin + grid_position * pitch;
    }
    [[nodiscard]] glm::vec2 unproject(glm::vec2 point) const { return (point - origin) / pitch; }

    glm::vec2 origin;
    glm::vec2 pitch;
};

/// Shows a region of a ladder in a screen area. The region is clamped to the ladder's bounds.
class LadderCamera {
public:
    /// The minimum column spacing, in pixels, at which names are legible.
    static constexpr float min_legible_pitch = 18;

    /// Starts at the top left, at the lowest zoom that keeps the names legible.
    explicit LadderCamera(const Ladder& ladder) : extent_(ladder.column_count, ladder.row_count + 1) {}

    [[nodiscard]] Projection get_projection(const bulkkot::Rect& area) const;
    /// A zoom of 1 shows the whole ladder.
    [[nodiscard]] float get_zoom(const bulkkot::Rect& area) const;
    [[nodiscard]] bool can_zoom(const bulkkot::Rect& area) const { return get_max_zoom(area) > 1; }
    /// In fractions of the ladder's size.
    [[nodiscard]] bulkkot::Rect get_visible_region(const bulkkot::Rect& area) const;

    /// Zooms about the screen position `point`.
    void zoom_by(float factor, glm::vec2 point, const bulkkot::Rect& area);
    void pan(glm::vec2 pixels, const bulkkot::Rect& area);
    /// Pans by one tick toward `grid_position`.
    void follow(glm::vec2 grid_position, const bulkkot::Rect& area);

    [[nodiscard]] static LadderCamera interpolate(const LadderCamera& from, LadderCamera to, float blend,
                                                  const bulkkot::Rect& area);

private:
    [[nodiscard]] float get_zoom_for_pitch(float pitch, const bulkkot::Rect& area) const;
    [[nodiscard]] float get_max_zoom(const bulkkot::Rect& area) const { return get_zoom_for_pitch(90, area); }

    glm::vec2 extent_;
    std::optional<float> zoom_;
    /// In fractions of the ladder's size.
    glm::vec2 center_{};
};

}  // namespace game
