#include "game/hide/view/hide_view.hpp"

#include <array>

#include "game/wander/view/meadow.hpp"

namespace game {
namespace {

using bulkkot::Canvas;
using bulkkot::Color;
using bulkkot::pi;
using bulkkot::Rect;
using bulkkot::rgb;
using bulkkot::to_seconds;

constexpr Color darkness_color = rgb(0x03050F);
constexpr Color decoy_color = rgb(0x6F8CFF);
/// Fraction of the light radius that is fully lit.
constexpr float lit_radius_fraction = 0.45F;

/// Returns a white image whose alpha is `get_alpha(position)`, for positions from (-1, -1) to (1, 1).
bulkkot::Image generate_alpha_mask(int side, const auto& get_alpha) {
    return bulkkot::generate_image({side, side}, [&](glm::ivec2 point) {
        const glm::vec2 position = (glm::vec2(point) + 0.5F) * (2 / static_cast<float>(side)) - 1.0F;
        return bulkkot::Pixel(255, 255, 255, std::lround(255 * std::clamp(get_alpha(position), 0.0F, 1.0F)));
    });
}

float get_star_alpha(glm::vec2 position) {
    // By symmetry, reduces to half of one point, whose edge runs from the tip to the notch.
    const float angle = std::abs(std::remainder(std::atan2(position.x, -position.y), 2 * pi / 5));
    const glm::vec2 tip(0.96F, 0);
    const glm::vec2 inward =
        bulkkot::rotate_clockwise(glm::normalize(bulkkot::direction(pi / 5) * 0.46F - tip));
    return 0.5F + 48 * glm::dot(bulkkot::direction(angle) * glm::length(position) - tip, inward);
}

Color with_alpha(Color color, float alpha) {
    return {glm::vec3(color), color.a * alpha};
}

/// Returns 1 during play. It fades to 0 after a catch and at game over.
float get_darkness(const HideGameState& state, bulkkot::Duration time) {
    const auto elapsed = static_cast<float>(to_seconds(time - state.get_phase_start()));
    const float fade = glm::smoothstep(0.0F, 0.25F, elapsed);
    if (state.get_phase() == HideGameState::Phase::over) return 1 - fade;
    if (state.get_phase() != HideGameState::Phase::caught) return 1;
    const auto end = static_cast<float>(to_seconds(HideGameState::catch_duration));
    return 1 - fade * (1 - glm::smoothstep(end - 0.4F, end - 0.05F, elapsed));
}

/// In later rounds decoys have badges, whose colors approach gold.
std::optional<Color> get_decoy_badge_color(const Runner& decoy, float similarity) {
    constexpr std::array colors{rgb(0x7FD6FF), rgb(0xFF8FD0), rgb(0x9CFFB0)};
    if (similarity < 0.25F) return {};
    const Color base_color =
        colors.at(static_cast<std::size_t>(decoy.animation_offset / std::chrono::seconds(1)) % colors.size());
    return glm::mix(base_color, star_gold, 0.55F * glm::smoothstep(0.6F, 1.0F, similarity));
}

void draw_footprints(Canvas& canvas, const HideGameState& state, float unit) {
    for (const auto& [position, heading, timestamp] : state.get_footprints()) {
        const auto age = static_cast<float>(to_seconds(canvas.view().time - timestamp) /
                                            to_seconds(HideGameState::marker_lifetime));
        // Footprints fade in late, so that they do not reveal the current position.
        const float alpha =
            0.5F * glm::smoothstep(0.15F, 0.35F, age) * (1 - glm::smoothstep(0.35F, 1.0F, age));
        const glm::vec2 half = bulkkot::direction(heading) * 2.0F * unit;
        canvas.line(position - half, position + half, 4.5F * unit, {rgb(0x8FE8D8, alpha)});
    }
}

}  // namespace

HideView::HideView(bulkkot::Atlas& atlas)
    : light_mask_(atlas.add(generate_alpha_mask(256,
                                                [](glm::vec2 point) {
                                                    return glm::smoothstep(lit_radius_fraction, 0.99F,
                                                                           glm::length(point));
                                                }),
                            {.shrinks = false})),
      solid_(atlas.add(bulkkot::Image({1, 1}, bulkkot::Pixel(255)), {.pivot = {0, 0}})),
      glow_(atlas.add(generate_alpha_mask(
          128, [](glm::vec2 point) { return std::pow(std::max(1 - glm::length(point), 0.0F), 2.0F); }))),
      star_(atlas.add(generate_alpha_mask(96, get_star_alpha))) {}

void HideView::draw(Canvas& canvas, const HideGameState& state, const Playfield& field,
                    const CharacterRenderer& character) const {
    const bulkkot::View& view = canvas.view();
    const RoundSettings round = state.get_round_settings();
    const float darkness = get_darkness(state, view.time);
    const glm::vec2 light_position = state.get_light_position(view.blend);
    const float light_radius = round.light_radius * field.unit;
    const float height = field.runner_size.y;
    // The meadow is faintly visible outside the light, but the runners are not.
    const auto get_visibility = [&](glm::vec2 position, float margin) {
        return 1 - darkness * glm::smoothstep(0.75F * light_radius, light_radius + margin,
                                              glm::distance(position, light_position));
    };

    draw_meadow(canvas);
    draw_glow(canvas, light_position, 2 * light_radius, rgb(0xFFE9A8, 0.3F));
    const CharacterRenderer::FrameState frame_state = character.get_frame_state(view, height);
    const std::span<const Runner> runners = state.get_runners();
    for (const std::uint32_t i : sort_back_to_front(runners, field.bounds)) {
        const glm::vec2 position = interpolate_position(runners[i], view.blend, field.bounds);
        const Color tint =
            i == 0 ? Color(1) : glm::mix(decoy_color, Color(1), round.decoy_similarity * darkness);
        character.draw(canvas, frame_state, runners[i], position,
                       with_alpha(tint, get_visibility(position, height / 2)));
    }
    draw_darkness(canvas, light_position, light_radius, glm::mix(0.7F, 0.93F, darkness));
    draw_footprints(canvas, state, field.unit);

    for (std::size_t i = runners.size(); i-- > 0;) {
        const glm::vec2 position = interpolate_position(runners[i], view.blend, field.bounds);
        const glm::vec2 badge_position =
            position - glm::vec2(0, frame_state.scale * character.get_clips().get_size().y / 2 +
                                        Playfield::badge_offset * field.unit);
        const float badge_alpha =
            std::max(get_visibility(position, 0), state.get_badge_brightness(i, view.time));
        if (i == 0) {
            draw_star(canvas, badge_position, 28 * field.unit, badge_alpha);
        } else if (const std::optional<Color> badge =
                       get_decoy_badge_color(runners[i], round.decoy_similarity)) {
            draw_glow(canvas, badge_position, 56 * field.unit, with_alpha(*badge, 0.6F * badge_alpha));
            canvas.disc(badge_position, 8 * field.unit, {with_alpha(*badge, badge_alpha)});
        }
    }
}

void HideView::draw_star(Canvas& canvas, glm::vec2 position, float size, float alpha) const {
    draw_glow(canvas, position, 2.6F * size, with_alpha(star_gold, 0.7F * alpha));
    canvas.draw(star_, {.position = position,
                        .scale = size / star_.size,
                        .rotation = 0.2F * static_cast<float>(std::sin(3 * to_seconds(canvas.view().time))),
                        .tint = with_alpha(star_gold, alpha)});
}

void HideView::draw_glow(Canvas& canvas, glm::vec2 position, float size, Color color) const {
    canvas.draw(glow_, {.position = position, .scale = size / glow_.size, .tint = color});
}

// Pictures have hard edges, so these five meet without a seam when snapped to pixels.
void HideView::draw_darkness(Canvas& canvas, glm::vec2 light_position, float light_radius,
                             float opacity) const {
    const bulkkot::View& view = canvas.view();
    const auto snap_to_pixel = [&](glm::vec2 point) {
        return glm::round(point * view.pixel_ratio) / view.pixel_ratio;
    };
    const Rect lit{snap_to_pixel(light_position - light_radius),
                   snap_to_pixel(light_position + light_radius)};
    const Rect bounds = Rect{{0, 0}, view.size}.get_union(lit);
    const Color tint = with_alpha(darkness_color, opacity);
    canvas.draw(light_mask_,
                {.position = lit.get_center(), .scale = lit.size() / light_mask_.size, .tint = tint});
    for (const Rect& strip :
         {Rect{bounds.min, {bounds.max.x, lit.min.y}}, Rect{{bounds.min.x, lit.max.y}, bounds.max},
          Rect{{bounds.min.x, lit.min.y}, {lit.min.x, lit.max.y}},
          Rect{{lit.max.x, lit.min.y}, {bounds.max.x, lit.max.y}}}) {
        canvas.draw(solid_, {.position = strip.min, .scale = strip.size(), .tint = tint});
    }
}

}  // namespace game
