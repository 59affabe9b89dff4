#include "game/hide/view/scoreboard.hpp"

#include <format>

#include "bulkkot/core/strings.hpp"

namespace game {
namespace {

using bulkkot::Color;
using bulkkot::format_thousands;
using bulkkot::rgb;
using bulkkot::to_seconds;

constexpr Color scoreboard_text_color = rgb(0xF4F1E6);
constexpr Color muted_text_color = rgb(0xA3ACC9);
constexpr Color warning_color = rgb(0xFF7466);
constexpr Color accent_color = rgb(0x8FE8D8);

/// Draws text in Playfield units, with a drop shadow for legibility in the light.
struct HudPainter {
    void draw_text(std::string_view text, glm::vec2 position, float anchor, float size, Color color) const {
        for (const auto& [shift, layer_color] :
             {std::pair(1.5F, rgb(0x000000, 0.6F * color.a)), std::pair(0.0F, color)})
            canvas.text(text, {position + shift * unit, {anchor, 0.5F}, size * unit, layer_color});
    }

    /// Draws `text` on a dark background, which stays legible over fireworks.
    void draw_label(std::string_view text, glm::vec2 position, float size, Color color) const {
        const glm::vec2 half(canvas.text_width(text, size * unit) / 2 + 0.5F * size * unit,
                             0.75F * size * unit);
        canvas.box({position - half, position + half}, half.y, {rgb(0x0B0E1E, 0.8F * color.a)});
        draw_text(text, position, 0.5F, size, color);
    }

    bulkkot::Canvas& canvas;
    float unit;
};

void draw_timer(const HudPainter& hud, const HideGameState& state) {
    const double seconds = to_seconds(state.get_time_left());
    const Color color = seconds < 6 ? warning_color : accent_color;
    const float center = hud.canvas.view().size.x / 2;
    const float half = std::min(170 * hud.unit, 0.36F * center);
    const bulkkot::Rect bar{{center - half, 50 * hud.unit}, {center + half, 60 * hud.unit}};
    const auto fraction = static_cast<float>(seconds / to_seconds(state.get_time_limit()));
    hud.canvas.box(bar, 5 * hud.unit, {rgb(0xFFFFFF, 0.16F)});
    hud.canvas.box({bar.min, {glm::mix(bar.min.x, bar.max.x, std::min(fraction, 1.0F)), bar.max.y}},
                   5 * hud.unit, {color});
    hud.draw_text(std::format("{:.0f} s", std::ceil(seconds)), {center, 29 * hud.unit}, 0.5F, 24, color);
}

void draw_clicks(const HudPainter& hud, const HideGameState& state) {
    const bulkkot::View& view = hud.canvas.view();
    for (const HideGameState::Click& click : state.get_clicks()) {
        const auto age = static_cast<float>(to_seconds(view.time - click.timestamp) /
                                            to_seconds(HideGameState::marker_lifetime));
        const float alpha = 1 - glm::smoothstep(0.6F, 1.0F, age);
        const glm::vec2 margin = glm::min(glm::vec2(130, 120) * hud.unit, view.size / 2.0F);
        const glm::vec2 position =
            glm::clamp(click.position - glm::vec2(0, 84 * hud.unit), margin, view.size - margin) -
            glm::vec2(0, 30 * age * hud.unit);
        const long seconds = std::lround(to_seconds(click.time_delta));
        if (click.kind == HideGameState::Click::Kind::caught) {
            const std::string time = seconds > 0 ? std::format("   +{} s", seconds) : "";
            hud.draw_label(std::format("+{}{}", format_thousands(click.points), time), position, 30,
                           {glm::vec3(star_gold), alpha});
        } else {
            const char* cause = click.kind == HideGameState::Click::Kind::decoy ? "No star!" : "Missed";
            hud.draw_label(std::format("{}  {} s", cause, seconds), position, 22,
                           {glm::vec3(warning_color), alpha});
        }
    }
}

void draw_game_over(const HudPainter& hud, const HideGameState& state, int best) {
    const bulkkot::View& view = hud.canvas.view();
    // The panel avoids the target, so that the player sees where it was.
    const float side = state.get_runners().front().position.y > view.size.y * 0.55F ? 0.32F : 0.76F;
    const glm::vec2 center = view.size * glm::vec2(0.5F, side);
    const auto get_line_position = [&](float y_offset) { return center + glm::vec2(0, y_offset * hud.unit); };
    const glm::vec2 half = glm::vec2(200, 100) * hud.unit;
    hud.canvas.box({center - half, center + half}, 18 * hud.unit, {rgb(0x0B0E1E, 0.88F)});
    const bool is_best = state.get_score() > 0 && state.get_score() >= best;
    hud.draw_text(is_best ? "Your best yet!" : "Time is up", get_line_position(-58), 0.5F, 26,
                  is_best ? star_gold : scoreboard_text_color);
    hud.draw_text(format_thousands(state.get_score()), get_line_position(-2), 0.5F, 54,
                  scoreboard_text_color);
    if (view.time - state.get_phase_start() >= HideGameState::restart_delay)
        hud.draw_text("Click to play again", get_line_position(62), 0.5F, 20, accent_color);
}

}  // namespace

void draw_scoreboard(bulkkot::Canvas& canvas, const HideGameState& state, const Playfield& field,
                     const HideView& hide_view, int best) {
    const float unit = field.unit;
    const HudPainter hud{canvas, unit};
    const glm::vec2 size = canvas.view().size;
    hud.draw_text(std::format("Round {}", state.get_round_number()), glm::vec2(24, 30) * unit, 0, 24,
                  scoreboard_text_color);
    if (state.get_streak() > 1)
        hud.draw_text(std::format("Streak ×{}", state.get_streak()), glm::vec2(24, 57) * unit, 0, 16,
                      star_gold);
    hud.draw_text(format_thousands(state.get_score()), {size.x - 24 * unit, 30 * unit}, 1, 24,
                  scoreboard_text_color);
    hud.draw_text(std::format("Best {}", format_thousands(std::max(best, state.get_score()))),
                  {size.x - 24 * unit, 57 * unit}, 1, 16, muted_text_color);
    draw_timer(hud, state);
    draw_clicks(hud, state);

    if (state.get_phase() == HideGameState::Phase::over) return draw_game_over(hud, state, best);
    if (state.get_round_number() > 2 || state.get_phase() == HideGameState::Phase::caught) return;
    const glm::vec2 center(size.x / 2 + 112 * unit, size.y - 44 * unit);
    hud.draw_text(state.get_round_number() == 1 ? "Click the one with the" : "Only the one with the", center,
                  1, 26, scoreboard_text_color);
    hide_view.draw_star(canvas, center + glm::vec2(26 * unit, 0), 34 * unit);
}

}  // namespace game
