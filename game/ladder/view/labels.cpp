#include "game/ladder/view/labels.hpp"

#include <algorithm>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/ladder/view/palette.hpp"

namespace game {
namespace {

using bulkkot::Canvas;
using bulkkot::Color;
using bulkkot::Rect;

constexpr float min_fitted_font_size = 11;
/// Below this column spacing, in pixels, labels have no text.
constexpr float min_label_pitch = 12;

/// Returns std::nullopt if the label of `column` is out of view.
std::optional<Rect> get_label_area(const LadderLayout& layout, const LadderLayout::LabelStrip& strip,
                                   std::size_t column) {
    const float pitch = layout.projection.pitch.x;
    const float x = layout.projection({column, 0}).x;
    const float half_width =
        std::min(pitch / 2 - std::min(pitch / 16, 5.0F), strip.is_vertical ? 17.0F : 100.0F);
    const Rect area{{x - half_width, strip.area.min.y}, {x + half_width, strip.area.max.y}};
    return area.get_intersection(strip.area.get_expanded(16)).empty() ? std::nullopt : std::optional(area);
}

/// Returns the byte index of the space nearest the middle of `text`, or else of its middle character.
std::size_t find_line_break(std::string_view text) {
    const std::size_t middle_index = text.size() / 2;
    for (std::size_t distance = 0; distance < middle_index; ++distance) {
        if (text[middle_index - distance] == ' ') return middle_index - distance;
        if (text[middle_index + distance] == ' ') return middle_index + distance;
    }
    const std::u32string characters = bulkkot::decode_utf8(text);
    return bulkkot::encode_utf8(characters.substr(0, characters.size() / 2)).size();
}

void draw_label(Canvas& canvas, std::string_view text, Rect area, bool is_vertical, Color fill_color,
                Color text_color) {
    const float thickness = std::min(area.size().x, area.size().y);
    const float font_size = std::min(is_vertical ? 0.72F * thickness : 0.5F * area.size().y, 20.0F);
    if (!is_vertical) {
        // The badge shrinks to fit a short name.
        const float excess_width = std::max(
            area.size().x - std::max(canvas.text_width(text, font_size) + font_size, area.size().y), 0.0F);
        area = {area.min + glm::vec2(excess_width / 2, 0), area.max - glm::vec2(excess_width / 2, 0)};
    }
    canvas.box(area, 0.3F * thickness, {fill_color});
    const float padding = std::min(area.size()[is_vertical ? 1 : 0] / 12, 6.0F);
    const Rect text_area = area.get_expanded(-padding);
    if (thickness < min_label_pitch * 7 / 8) return;
    if (is_vertical || thickness < 36 || canvas.text_width(text, 12) <= text_area.size().x)
        return draw_fitted_text(canvas, text, text_area, font_size, text_color, is_vertical);
    const std::size_t break_index = find_line_break(text);
    draw_fitted_text(canvas, text.substr(0, break_index), text_area.get_translated({0, -8}), 14, text_color);
    draw_fitted_text(canvas, bulkkot::trim(text.substr(break_index)), text_area.get_translated({0, 8}), 14,
                     text_color);
}

}  // namespace

void draw_fitted_text(Canvas& canvas, std::string_view text, const Rect& area, float size, Color color,
                      bool is_vertical) {
    const float available_width = area.size()[is_vertical ? 1 : 0];
    const float fitted_size =
        std::floor(size * available_width / std::max(canvas.text_width(text, size), 1.0F));
    canvas.text(text, {.position = area.get_center(),
                       .anchor = glm::vec2(0.5F),
                       .size = std::min(size, std::max(fitted_size, min_fitted_font_size)),
                       .color = color,
                       .max_width = available_width,
                       .rotation = is_vertical ? -bulkkot::pi / 2 : 0});
}

void draw_labels(Canvas& canvas, const LadderDraw& draw, const LadderLayout& layout,
                 std::optional<std::size_t> selected_player) {
    const float right = canvas.view().size.x;
    canvas.box({{0, layout.heading.min.y - 17}, {right, layout.rails.min.y}}, 0, {palette::background});
    canvas.box({{0, layout.rails.max.y}, {right, layout.buttons.max.y + 17}}, 0, {palette::background});

    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        const Color player_color = player == selected_player  ? palette::selection
                                   : draw.is_launched(player) ? palette::get_player_color(player)
                                                              : palette::foreground;
        if (const std::optional<Rect> area = get_label_area(layout, layout.players, player))
            draw_label(canvas, draw.get_roster().players[player], *area, layout.players.is_vertical,
                       player_color, Color(1));

        const std::optional<Rect> area = get_label_area(layout, layout.results, draw.get_end_column(player));
        if (!area) continue;
        const bool is_revealed = draw.is_revealed(player);
        const std::string& result = draw.get_result(player);
        draw_label(canvas, result, *area, layout.results.is_vertical,
                   is_revealed              ? player_color
                   : draw.is_winner(player) ? palette::prize
                                            : palette::surface,
                   is_revealed        ? Color(1)
                   : is_blank(result) ? palette::muted
                                      : palette::foreground);
        const float half_width = layout.projection.pitch.x / 2 - 2;
        if (is_revealed && half_width > 22) {
            const glm::vec2 name_position(area->get_center().x, area->max.y + 14);
            draw_fitted_text(canvas, draw.get_roster().players[player],
                             {name_position - half_width, name_position + half_width}, 15, player_color);
        }
    }
}

void draw_result_table(Canvas& canvas, const LadderDraw& draw, std::span<const std::size_t> order,
                       const TableLayout& table, float scroll) {
    const float font_size = std::min(0.52F * table.cell_size.y, 24.0F);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Rect row = table.get_row_area(i).get_translated({0, -scroll});
        if (row.get_intersection(table.area).empty()) continue;
        const std::size_t player = order[i];
        const Rect card{row.min + glm::vec2(5, 2), row.max - glm::vec2(5, 2)};
        canvas.box(card, 8, {draw.is_winner(player) ? palette::prize : bulkkot::rgb(0xFFFCF4)});
        canvas.disc({card.min.x + font_size, card.get_center().y}, font_size / 3,
                    {palette::get_player_color(player)});

        // The longer of the two texts gets the width that the shorter one does not use.
        const std::string& name = draw.get_roster().players[player];
        const std::string& result = draw.get_result(player);
        const float available_width = card.size().x - 3.4F * font_size;
        const float required_width =
            canvas.text_width(name, font_size) + canvas.text_width(result, font_size);
        const float fitted_size = std::clamp(std::floor(font_size * available_width / required_width),
                                             std::min(font_size, 13.0F), font_size);
        const float result_width =
            std::min(canvas.text_width(result, fitted_size),
                     std::max(available_width / 2, available_width - canvas.text_width(name, fitted_size)));
        canvas.text(name, {.position = {card.min.x + 1.9F * font_size, card.get_center().y},
                           .anchor = {0, 0.5F},
                           .size = fitted_size,
                           .color = palette::foreground,
                           .max_width = available_width - result_width});
        canvas.text(result, {.position = {card.max.x - 0.7F * font_size, card.get_center().y},
                             .anchor = {1, 0.5F},
                             .size = fitted_size,
                             .color = is_blank(result) ? palette::muted : palette::foreground,
                             .max_width = result_width});
    }
}

}  // namespace game
