#include "game/ladder/layout.hpp"

#include <algorithm>

namespace game {
namespace {

using bulkkot::Rect;

constexpr float min_horizontal_font_size = 12;
constexpr float label_padding = 12;

/// The result is at least 1 x 1 pixel.
Rect create_band(const Rect& scene, float top, float bottom) {
    return {{scene.min.x, top}, {std::max(scene.max.x, scene.min.x + 1), std::max(bottom, top + 1)}};
}

/// Returns the height of the strip, and whether its labels are vertical.
std::pair<float, bool> measure_label_strip(const Names& names, float pitch, float scene_height) {
    float max_width = 0;
    for (const std::string& name : names) max_width = std::max(max_width, estimate_text_width(name));
    // In wide columns a long name wraps to two lines, so that the labels stay horizontal.
    if (max_width * min_horizontal_font_size + std::min(label_padding, pitch / 4) <= pitch || pitch >= 85)
        return {std::min(std::clamp(pitch, 26.0F, 42.0F), scene_height / 9), false};
    return {std::min(max_width * 14 + 2 * label_padding, scene_height / 5), true};
}

}  // namespace

// Classifies by the UTF-8 lead byte: Korean, Chinese and emoji are about 1 em wide or more.
float estimate_text_width(std::string_view name) {
    float ems = 0;
    for (const char character : name) {
        const auto byte = static_cast<unsigned char>(character);
        ems += byte >= 0xF0 ? 1.25F : byte >= 0xE2 ? 0.95F : byte >= 0x80 && byte < 0xC0 ? 0 : 0.62F;
    }
    return ems;
}

LadderLayout::LadderLayout(const Roster& roster, const LadderCamera& camera, const Rect& scene,
                           bool has_buttons)
    : column_count(roster.get_player_count()) {
    const glm::vec2 size = scene.size();
    const Rect inner = scene.get_expanded(-std::min({16.0F, size.x / 8, size.y / 8}));
    heading = create_band(inner, inner.min.y, inner.min.y + std::min(48.0F, size.y / 10));
    buttons = create_band(inner, inner.max.y - (has_buttons ? std::min(button_height, size.y / 10) : 0),
                          inner.max.y);

    const float pitch = camera.get_projection(heading).pitch.x;
    const auto [top_height, is_top_vertical] = measure_label_strip(roster.players, pitch, size.y);
    const auto [bottom_height, is_bottom_vertical] = measure_label_strip(roster.results, pitch, size.y);
    players = {create_band(inner, heading.max.y, heading.max.y + top_height), is_top_vertical};
    // Space below the results for the names of the players who arrived.
    const float results_bottom = buttons.min.y - std::min(has_buttons ? 38.0F : 26.0F, size.y / 12);
    results = {create_band(inner, results_bottom - bottom_height, results_bottom), is_bottom_vertical};
    rails = create_band(inner, players.area.max.y, results.area.min.y);
    projection = camera.get_projection(rails);
}

std::optional<std::size_t> LadderLayout::find_column(glm::vec2 point, const LabelStrip& strip) const {
    const long column = std::lround(projection.unproject(point).x);
    if (!strip.area.get_expanded(6).contains(point) || column < 0 || column >= column_count) return {};
    return static_cast<std::size_t>(column);
}

TableLayout::TableLayout(std::size_t count, const Rect& bounds) : area(bounds) {
    const auto max_row_count_in_view =
        static_cast<std::size_t>(std::max(area.size().y / min_row_height, 1.0F));
    const auto max_column_count = static_cast<std::size_t>(std::max(area.size().x / 280, 1.0F));
    column_count = std::min((count + max_row_count_in_view - 1) / max_row_count_in_view, max_column_count);
    row_count = (count + column_count - 1) / column_count;
    cell_size = glm::clamp(area.size() / glm::vec2(column_count, row_count), {1, min_row_height}, {600, 56});
}

Rect TableLayout::get_row_area(std::size_t index) const {
    const glm::vec2 origin(area.get_center().x - cell_size.x * static_cast<float>(column_count) / 2,
                           area.min.y);
    return Rect{{0, 0}, cell_size}.get_translated(
        origin + cell_size * glm::vec2(index / row_count, index % row_count));
}

float TableLayout::get_overflow_height() const {
    return std::max(cell_size.y * static_cast<float>(row_count) - area.size().y, 0.0F);
}

}  // namespace game
