#include "game/ladder/ladder_camera.hpp"

#include <algorithm>

#include "bulkkot/core/time.hpp"

namespace game {
namespace {

using bulkkot::Rect;

constexpr float max_pitch = 220;

}  // namespace

float LadderCamera::get_zoom_for_pitch(float pitch, const Rect& area) const {
    return std::max(pitch * extent_.x / area.size().x, 1.0F);
}

float LadderCamera::get_zoom(const Rect& area) const {
    return std::min(zoom_.value_or(get_zoom_for_pitch(min_legible_pitch, area)), get_max_zoom(area));
}

Rect LadderCamera::get_visible_region(const Rect& area) const {
    const float half_size = 0.5F / get_zoom(area);
    const glm::vec2 center = glm::clamp(center_, half_size, 1 - half_size);
    return {center - half_size, center + half_size};
}

Projection LadderCamera::get_projection(const Rect& area) const {
    glm::vec2 pitch = area.size() * get_zoom(area) / extent_;
    pitch.x = std::min(pitch.x, max_pitch);
    return {
        area.get_center() - (get_visible_region(area).get_center() * extent_ - glm::vec2(0.5F, 1)) * pitch,
        pitch};
}

void LadderCamera::zoom_by(float factor, glm::vec2 point, const Rect& area) {
    const glm::vec2 grid_position = get_projection(area).unproject(point);
    center_ = get_visible_region(area).get_center();
    zoom_ = std::clamp(get_zoom(area) * factor, 1.0F, get_max_zoom(area));
    pan(point - get_projection(area)(grid_position), area);
}

void LadderCamera::pan(glm::vec2 pixels, const Rect& area) {
    center_ = get_visible_region(area).get_center() - pixels / (area.size() * get_zoom(area));
}

void LadderCamera::follow(glm::vec2 grid_position, const Rect& area) {
    const glm::vec2 offset = area.get_center() - get_projection(area)(grid_position);
    const glm::vec2 remaining_offset = offset * (1 - bulkkot::smoothing_per_tick(5));
    // The offset is clamped, because smoothing alone lets a fast player leave the view.
    pan(offset - glm::clamp(remaining_offset, -0.3F * area.size(), 0.3F * area.size()), area);
}

LadderCamera LadderCamera::interpolate(const LadderCamera& from, LadderCamera to, float blend,
                                       const Rect& area) {
    to.center_ =
        glm::mix(from.get_visible_region(area).get_center(), to.get_visible_region(area).get_center(), blend);
    to.zoom_ = glm::mix(from.get_zoom(area), to.get_zoom(area), blend);
    return to;
}

}  // namespace game
