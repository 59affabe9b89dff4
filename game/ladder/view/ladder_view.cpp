#include "game/ladder/view/ladder_view.hpp"

#include <array>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "game/ladder/view/labels.hpp"
#include "game/ladder/view/palette.hpp"

namespace game {
namespace {

using bulkkot::Canvas;
using bulkkot::Color;
using bulkkot::Rect;

constexpr float export_ladder_height = 720;
constexpr float export_margin = 16;
constexpr float seed_height = 40;

std::string format_outcome(const LadderDraw& draw, std::size_t player) {
    return std::format("{}  →  {}", draw.get_roster().players[player], draw.get_result(player));
}

std::string format_heading(const Board& board) {
    const LadderDraw& draw = board.get_draw();
    if (const std::optional<std::size_t> player = board.get_selected_player()) {
        return draw.is_running(*player) ? draw.get_roster().players[*player] + " is on the way"
                                        : format_outcome(draw, *player);
    }
    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        if (draw.is_revealed(player) && draw.is_winner(player)) return format_outcome(draw, player);
    }
    if (draw.is_finished()) return "Everyone has arrived";
    if (!draw.has_started()) return "Click a name to start, or drag it to swap places";
    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        if (draw.is_running(player)) return "Here they come";
    }
    return "Click a name to reveal it";
}

void draw_heading(Canvas& canvas, std::string_view text, const Rect& area,
                  Color color = palette::foreground) {
    draw_fitted_text(canvas, text, area.get_translated({0, -6}), std::min(area.size().y / 2, 24.0F), color);
}

void draw_seed(Canvas& canvas, const LadderDraw& draw, const Rect& area) {
    draw_fitted_text(canvas,
                     std::format("{} players  ·  seed {}", draw.get_player_count(),
                                 bulkkot::truncate_utf8(bulkkot::to_printable(draw.get_seed()), 200)),
                     area, 14, palette::muted);
}

void draw_buttons(Canvas& canvas, const Board& board) {
    // In the order of Board::Action.
    constexpr std::array labels{"Reveal all", "Show results", "Show ladder", "New draw", "–", "+", "Fit"};
    for (bool is_first = true; const auto& [action, area] : board.get_buttons(canvas.view().size)) {
        const bool is_hovered = board.get_pointer() && area.contains(*board.get_pointer());
        const bool is_primary = std::exchange(is_first, false);
        canvas.box(area, area.size().y / 2,
                   {glm::mix(is_primary ? palette::foreground : palette::surface, palette::rail,
                             is_hovered ? 0.35F : 0)});
        draw_fitted_text(canvas, labels.at(static_cast<std::size_t>(action)), area, area.size().y / 2,
                         is_primary ? palette::background : palette::foreground);
    }
}

/// `visible_region` is in fractions of the content size.
void draw_scroll_bars(Canvas& canvas, const Rect& area, const Rect& visible_region) {
    const Rect bar{area.min + visible_region.min * area.size(), area.min + visible_region.max * area.size()};
    const Color color{glm::vec3(palette::foreground), 0.45F};
    if (visible_region.size().x < 0.999F)
        canvas.line({bar.min.x, area.max.y - 8}, {bar.max.x, area.max.y - 8}, 5, {color});
    if (visible_region.size().y < 0.999F)
        canvas.line({area.max.x + 9, bar.min.y}, {area.max.x + 9, bar.max.y}, 5, {color});
}

void draw_runners(Canvas& canvas, const Board& board, const LadderLayout& layout,
                  const CharacterRenderer& character) {
    const LadderDraw& draw = board.get_draw();
    const float pitch = layout.projection.pitch.x;
    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        if (!draw.is_running(player)) continue;
        const RouteProgress progress = draw.get_progress(player, canvas.view().blend);
        const glm::vec2 position = layout.projection(progress.grid_position);
        const bool is_selected = player == board.get_selected_player();
        if (!layout.rails.get_expanded(8).contains(position)) continue;
        if (!is_selected && pitch < 30) {
            canvas.disc(position, std::max(pitch / 3, 2.0F), {palette::get_player_color(player)});
            continue;
        }
        // On a rail, the character keeps the facing of its last crossing.
        const Crossing& last_crossing =
            draw.get_route(player)[progress.crossing_count -
                                   (progress.x_direction == 0 && progress.crossing_count > 0 ? 1 : 0)];
        const Runner runner{.heading = progress.x_direction == 0                             ? bulkkot::pi / 2
                                       : last_crossing.to_column < last_crossing.from_column ? bulkkot::pi
                                                                                             : 0,
                            .animation_offset = std::chrono::milliseconds(137) * static_cast<int>(player),
                            .faces_left = last_crossing.to_column < last_crossing.from_column};
        const float height = std::clamp(std::min(0.8F * pitch, layout.rails.size().y / 6),
                                        is_selected ? 48.0F : 32.0F, 64.0F) /
                             std::max(character.get_aspect_ratio() / 1.5F, 1.0F);
        character.draw(canvas, character.get_frame_state(canvas.view(), height), runner,
                       position - glm::vec2(0, 0.38F * height));
    }
}

/// Shows the full name of the dragged player, or of a hovered label that is hard to read.
void draw_name_tooltip(Canvas& canvas, const Board& board, const LadderLayout& layout) {
    if (!board.get_pointer()) return;
    const Roster& roster = board.get_draw().get_roster();
    const std::optional<std::size_t> player = layout.find_column(*board.get_pointer(), layout.players);
    const std::optional<std::size_t> result = layout.find_column(*board.get_pointer(), layout.results);
    std::string text;
    if (const std::optional<std::size_t> dragged_player = board.get_dragged_player()) {
        text = roster.players[*dragged_player];
        if (player && player != dragged_player) text += std::format("  ↔  {}", roster.players[*player]);
    } else if (player || result) {
        text = player ? roster.players[*player] : roster.results[*result];
        if (!(player ? layout.players : layout.results).is_vertical &&
            14 * estimate_text_width(text) < layout.projection.pitch.x)
            return;
    } else {
        return;
    }
    const Rect& rails = layout.rails;
    const glm::vec2 half_size(std::min(canvas.text_width(text, 16) + 24, rails.size().x) / 2, 15);
    const glm::vec2 center(
        std::min(std::max(board.get_pointer()->x, rails.min.x + half_size.x), rails.max.x - half_size.x),
        result ? rails.max.y - 22 : std::max(rails.min.y + 22, board.get_pointer()->y + 26));
    canvas.box({center - half_size, center + half_size}, 8, {palette::foreground});
    draw_fitted_text(canvas, text, Rect{center - half_size, center + half_size}.get_expanded(-8), 16,
                     palette::background);
}

TableLayout get_export_table_layout(const LadderDraw& draw) {
    const float width = draw.get_player_count() <= 60 ? 1280 : 2048;
    const Rect area{{export_margin, export_ladder_height},
                    {width - export_margin, export_ladder_height + 360}};
    TableLayout table(draw.get_player_count(), area);
    table.area.max.y = area.min.y + table.cell_size.y * static_cast<float>(table.row_count);
    return table;
}

}  // namespace

void LadderView::draw(Canvas& canvas, const Board& board, const CharacterRenderer& character,
                      std::string_view error) const {
    const bulkkot::View& view = canvas.view();
    const LadderDraw& draw = board.get_draw();
    const LadderLayout layout = board.get_layout(view.size, view.blend);
    canvas.set_background(palette::background);
    if (board.is_table_visible()) {
        const TableLayout table = board.get_table_layout(view.size);
        const float scroll = board.get_table_scroll(view.size);
        draw_result_table(canvas, draw, table_order_, table, scroll);
        canvas.box({{0, 0}, {view.size.x, table.area.min.y}}, 0, {palette::background});
        canvas.box({{0, table.area.max.y}, view.size}, 0, {palette::background});
        const float content_height = std::max(table.area.size().y + table.get_overflow_height(), 1.0F);
        draw_scroll_bars(
            canvas, table.area,
            {{0, scroll / content_height}, {1, (scroll + table.area.size().y) / content_height}});
        draw_heading(canvas, "Results", layout.heading);
        draw_seed(canvas, draw,
                  {{table.area.min.x, table.area.max.y}, {table.area.max.x, layout.buttons.min.y}});
    } else {
        rails_.draw(canvas, draw, layout, board.get_cover_fraction(), board.get_selected_player());
        draw_labels(canvas, draw, layout, board.get_selected_player());
        draw_scroll_bars(canvas, layout.rails,
                         board.get_camera(view.size, view.blend).get_visible_region(layout.rails));
        draw_runners(canvas, board, layout, character);
        draw_heading(canvas, error.empty() ? format_heading(board) : std::string(error), layout.heading,
                     error.empty() ? palette::foreground : palette::selection);
        draw_name_tooltip(canvas, board, layout);
    }
    draw_buttons(canvas, board);
}

glm::ivec2 LadderView::get_export_size(const LadderDraw& draw) {
    return glm::ceil(get_export_table_layout(draw).area.max + glm::vec2(export_margin, seed_height));
}

void LadderView::draw_export(Canvas& canvas, const LadderDraw& draw) const {
    const glm::vec2 size = canvas.view().size;
    const Rect top{{0, 0}, {size.x, export_ladder_height}};
    LadderCamera camera(draw.get_ladder());
    camera.zoom_by(0, {}, top);
    const LadderLayout layout(draw.get_roster(), camera, top, false);
    canvas.set_background(palette::background);
    rails_.draw(canvas, draw, layout, 0, {});
    draw_labels(canvas, draw, layout, {});
    draw_heading(canvas, "Ladder draw", layout.heading);
    draw_result_table(canvas, draw, table_order_, get_export_table_layout(draw), 0);
    draw_seed(canvas, draw, {{export_margin, size.y - seed_height}, {size.x - export_margin, size.y}});
}

}  // namespace game
