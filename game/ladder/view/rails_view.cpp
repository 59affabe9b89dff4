#include "game/ladder/view/rails_view.hpp"

#include <algorithm>
#include <utility>

#include "game/ladder/view/palette.hpp"

namespace game {
namespace {

using bulkkot::Canvas;
using bulkkot::Color;
using bulkkot::Rect;

constexpr float min_detailed_pitch = 7;
constexpr float selected_path_width = 5;
/// The number of straight segments per path in the zoomed-out overview.
constexpr int overview_segment_count = 14;

/// Draws lines between grid positions, clipped to the visible area.
struct GridLineRenderer {
    void draw_line(glm::vec2 from, glm::vec2 to, float width, Color color) const {
        // A line of odd width is sharp if it passes through pixel centers.
        from = glm::floor(layout.projection(from)) + 0.5F;
        to = glm::floor(layout.projection(to)) + 0.5F;
        const Rect clip_area = layout.rails.get_expanded(16);
        if (Rect{glm::min(from, to), glm::max(from, to)}.get_expanded(1).get_intersection(clip_area).empty())
            return;
        if (from.x == to.x) {
            from.y = std::max(from.y, clip_area.min.y);
            to.y = std::min(to.y, clip_area.max.y);
        }
        canvas.line(from, to, width, {color});
    }

    [[nodiscard]] Rect get_visible_region() const {
        return {layout.projection.unproject(layout.rails.min - 16.0F),
                layout.projection.unproject(layout.rails.max + 16.0F)};
    }

    Canvas& canvas;
    const LadderLayout& layout;
};

bulkkot::Image create_overview_image(const Ladder& ladder) {
    const glm::ivec2 extent(ladder.column_count, ladder.row_count);
    bulkkot::Image overview(glm::min(extent, 512), {255, 255, 255, 70});
    const glm::vec2 scale = glm::vec2(overview.size()) / glm::vec2(extent);
    for (const auto [row, left] : ladder.rungs) {
        std::uint8_t& alpha = overview[glm::ivec2(left, row) * overview.size() / extent].a;
        alpha =
            static_cast<std::uint8_t>(std::min(static_cast<float>(alpha) + 400 * scale.x * scale.y, 255.0F));
    }
    return overview;
}

void draw_path(const GridLineRenderer& lines, const LadderDraw& draw, std::size_t player, float width,
               Color color) {
    const RouteProgress progress = draw.get_progress(player, lines.canvas.view().blend);
    const std::span crossed = std::span(draw.get_route(player)).first(progress.crossing_count);
    const Rect visible_region = lines.get_visible_region();
    const auto first =
        std::ranges::lower_bound(crossed, static_cast<int>(visible_region.min.y) - 1, {}, &Crossing::row);
    glm::vec2 position =
        first == crossed.begin() ? glm::vec2(player, -1) : glm::vec2(first[-1].to_column, first[-1].row);
    const auto line_to = [&](glm::vec2 next) {
        lines.draw_line(std::exchange(position, next), next, width, color);
    };

    // Two players cross each rung, so their paths are offset to opposite sides of it.
    const float row_pitch = lines.layout.projection.pitch.y;
    const auto get_lane_offset = [&](int x_direction) {
        return width < selected_path_width && row_pitch >= 7
                   ? 1.5F * static_cast<float>(x_direction) / row_pitch
                   : 0;
    };
    const bool is_overview = lines.layout.projection.pitch.x < min_detailed_pitch;
    const std::ptrdiff_t stride =
        is_overview
            ? 1 + std::ssize(draw.get_route(player)) /
                      (width < selected_path_width ? overview_segment_count : 20 * overview_segment_count)
            : 1;
    for (std::ptrdiff_t i = first - crossed.begin(); i < std::ssize(crossed); i += stride) {
        if (position.y > visible_region.max.y) return;
        const auto [row, from, to] = crossed[static_cast<std::size_t>(i)];
        if (!is_overview) line_to({from, static_cast<float>(row) + get_lane_offset(to - from)});
        line_to({to, static_cast<float>(row) + get_lane_offset(to - from)});
    }
    const glm::vec2 end = progress.grid_position + glm::vec2(0, get_lane_offset(progress.x_direction));
    if (!is_overview) line_to({position.x, end.y});
    line_to(end);
}

void draw_cover(Canvas& canvas, const LadderLayout& layout, float cover_fraction) {
    const float half_column = std::min(layout.projection.pitch.x / 2, 44.0F);
    const float margin = std::min(20.0F, layout.rails.size().y / 8);
    Rect cover_area{
        {layout.projection({0, 0}).x - half_column, layout.rails.min.y + margin},
        {layout.projection({layout.column_count - 1, 0}).x + half_column, layout.rails.max.y - margin}};
    cover_area = cover_area.get_intersection(layout.rails.get_expanded(40));
    cover_area.min.y = glm::mix(cover_area.max.y, cover_area.min.y, cover_fraction);
    canvas.box(cover_area, 14, {palette::surface});
    if (cover_fraction < 1) return;
    const Rect visible_area = cover_area.get_intersection(layout.rails);
    canvas.text("?", {visible_area.get_center(), glm::vec2(0.5F), std::min(visible_area.size().y / 3, 120.0F),
                      palette::rail});
}

}  // namespace

RailsView::RailsView(const Ladder& ladder, bulkkot::Atlas& atlas)
    : overview_(atlas.add(create_overview_image(ladder), {.pivot = {0, 0}})) {}

void RailsView::draw(Canvas& canvas, const LadderDraw& draw, const LadderLayout& layout, float cover_fraction,
                     std::optional<std::size_t> selected_player) const {
    const Ladder& ladder = draw.get_ladder();
    const GridLineRenderer lines{canvas, layout};
    const glm::vec2 pitch = layout.projection.pitch;
    const float width = pitch.x >= 30 && pitch.y >= 5 ? 3 : 1;
    const bool is_overview = pitch.x < min_detailed_pitch;
    // No rung is drawn while fully covered, so none is visible at the edge of the cover.
    if (is_overview && cover_fraction < 1) {
        canvas.draw(overview_, {.position = layout.projection({0, -1}),
                                .scale = pitch * glm::vec2(ladder.column_count - 1, ladder.row_count + 1) /
                                         overview_.size,
                                .tint = palette::rail});
    }
    for (int column = 0; column < ladder.column_count && (!is_overview || cover_fraction == 1); ++column) {
        const float top = std::max(layout.projection.unproject(layout.rails.min).y, -1.0F);
        lines.draw_line({column, top},
                        {column, is_overview ? top + 20 / pitch.y : static_cast<float>(ladder.row_count)},
                        width, palette::rail);
    }
    if (!is_overview && cover_fraction < 1) {
        const Rect visible_region = lines.get_visible_region();
        const auto first =
            std::ranges::lower_bound(ladder.rungs, static_cast<int>(visible_region.min.y), {}, &Rung::row);
        const auto end =
            std::ranges::upper_bound(ladder.rungs, static_cast<int>(visible_region.max.y), {}, &Rung::row);
        for (const auto [row, left] : std::span(first, end))
            lines.draw_line({left, row}, {left + 1, row}, width, palette::rail);
    }
    if (cover_fraction > 0) draw_cover(canvas, layout, cover_fraction);

    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        if (draw.is_launched(player) && player != selected_player)
            draw_path(lines, draw, player, pitch.x >= 14 ? 3 : 1, palette::get_player_color(player));
    }
    if (selected_player) draw_path(lines, draw, *selected_player, selected_path_width, palette::selection);
}

}  // namespace game
