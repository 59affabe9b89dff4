#include "game/effect_editor/view/guides.hpp"

#include <glm/trigonometric.hpp>

#include "bulkkot/ui/theme.hpp"

namespace game {
namespace {

namespace theme = bulkkot::theme;
using bulkkot::Shape;

/// Returns the outline of `shape` for an extent of 1.
std::vector<glm::vec2> get_outline(Shape shape) {
    if (shape == Shape::line) return {{-1, 0}, {1, 0}};
    if (shape == Shape::rectangle) return {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    std::vector<glm::vec2> points;
    const bool is_round = shape == Shape::ring || shape == Shape::disc || shape == Shape::sphere;
    for (int degrees = 0; is_round && degrees < 360; degrees += 6)
        points.push_back(bulkkot::direction(glm::radians(static_cast<float>(degrees))));
    return points;
}

}  // namespace

void draw_guides(const bulkkot::Emitter& emitter, glm::vec2 position, glm::vec2 anchor, float unit) {
    ImDrawList& draw_list = *ImGui::GetBackgroundDrawList();
    const auto to_screen = [unit](glm::vec2 point_in_scene) {
        return theme::to_imgui(point_in_scene * unit);
    };
    const ImU32 guide_color = theme::pack_color(bulkkot::rgb(0x8FB8FF, 0.4F));

    if (!emitter.is_child()) {
        const glm::vec2 x_axis = bulkkot::direction(glm::radians(emitter.turn.get_midpoint()));
        const glm::vec2 y_axis =
            bulkkot::rotate_clockwise(x_axis) * std::cos(glm::radians(emitter.tilt.get_midpoint()));
        for (const glm::vec2 point : get_outline(emitter.shape))
            draw_list.PathLineTo(to_screen(position + emitter.offset + x_axis * point.x * emitter.extent.x +
                                           y_axis * point.y * emitter.extent.y));
        draw_list.PathStroke(guide_color, ImDrawFlags_Closed, unit);
    }
    if (emitter.floor)
        draw_list.AddLine(to_screen({0, anchor.y + *emitter.floor}),
                          to_screen({1e4F, anchor.y + *emitter.floor}), guide_color, unit);
    for (const bulkkot::Rect& box : emitter.boxes)
        draw_list.AddRect(to_screen(anchor + box.min), to_screen(anchor + box.max), guide_color, 0, 0, unit);
    for (const bulkkot::Attractor& attractor : emitter.attractors) {
        draw_list.AddCircle(to_screen(anchor + attractor.position), attractor.radius * unit, guide_color, 48,
                            unit);
        draw_list.AddCircleFilled(to_screen(anchor + attractor.position), 2 * unit, guide_color);
    }

    draw_list.AddCircle(to_screen(position), 8 * unit, theme::pack_color(bulkkot::rgb(0x000000, 0.5F)), 24,
                        3.5F * unit);
    draw_list.AddCircle(to_screen(position), 8 * unit, theme::pack_color(theme::text), 24, 1.5F * unit);
}

}  // namespace game
