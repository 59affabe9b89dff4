#include "game/ladder/board.hpp"

#include <algorithm>
#include <utility>

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::Rect;
using Action = Board::Action;

/// A press that moves fewer pixels than this is a click.
constexpr float drag_threshold = 8;
constexpr float uncover_seconds = 0.35F;
constexpr bulkkot::Duration reveal_interval = 600ms;
constexpr bulkkot::Duration table_delay = 2s;
constexpr float zoom_step = 1.25F;

}  // namespace

Board::Board(LadderDraw draw, bool is_automatic)
    : draw_(std::move(draw)),
      is_automatic_(is_automatic),
      camera_(draw_.get_ladder()),
      previous_camera_(camera_),
      cover_fraction_(draw_.has_started() ? 0 : 1),
      is_table_visible_(draw_.is_finished()),
      has_shown_table_(is_table_visible_) {}

LadderCamera Board::get_camera(glm::vec2 size, float blend) const {
    return LadderCamera::interpolate(
        previous_camera_, camera_, blend,
        LadderLayout(draw_.get_roster(), camera_, {{0, 0}, size}, !is_automatic_).rails);
}

LadderLayout Board::get_layout(glm::vec2 size, float blend) const {
    return {
        draw_.get_roster(), blend < 1 ? get_camera(size, blend) : camera_, {{0, 0}, size}, !is_automatic_};
}

TableLayout Board::get_table_layout(glm::vec2 size) const {
    const LadderLayout layout = get_layout(size);
    return {
        draw_.get_player_count(),
        {{layout.heading.min.x, layout.heading.max.y}, {layout.heading.max.x, layout.buttons.min.y - 34}}};
}

std::vector<Board::Button> Board::get_buttons(glm::vec2 size) const {
    if (is_automatic_) return {};
    const LadderLayout layout = get_layout(size);
    std::vector<std::pair<Action, float>> row;
    if (draw_.is_finished()) {
        row = {{is_table_visible_ ? Action::show_ladder : Action::show_table, 4.5F},
               {Action::new_draw, 3.75F}};
    } else {
        row = {{Action::reveal_all, 4.5F}};
    }
    if (!is_table_visible_ && camera_.can_zoom(layout.rails))
        row.insert(row.end(), {{Action::zoom_out, 1.25F}, {Action::zoom_in, 1.25F}, {Action::fit, 1.75F}});

    constexpr float gap = 0.25F;
    float total_width = -gap;
    for (const auto& [action, width] : row) total_width += width + gap;
    const float unit = std::min(layout.buttons.size().y, layout.buttons.size().x / total_width);
    std::vector<Button> buttons;
    for (float left = layout.buttons.get_center().x - total_width * unit / 2;
         const auto& [action, width] : row) {
        buttons.push_back(
            {action, {{left, layout.buttons.min.y}, {left + width * unit, layout.buttons.max.y}}});
        left += (width + gap) * unit;
    }
    return buttons;
}

std::optional<std::size_t> Board::get_dragged_player() const {
    const bool is_dragged =
        press_ && glm::distance(press_->start_position, press_->last_position) >= drag_threshold;
    return is_dragged && !draw_.has_started() ? press_->player : std::nullopt;
}

std::vector<std::size_t> Board::update(const bulkkot::Input& input, glm::vec2 size, float speed) {
    previous_camera_ = camera_;
    handle_input(input, size);
    if (draw_.has_started())
        cover_fraction_ = std::max(cover_fraction_ - bulkkot::tick_seconds / uncover_seconds, 0.0F);
    const std::vector<std::size_t> arrived_players = draw_.update(speed);
    update_presentation(size);
    return arrived_players;
}

void Board::apply_action(Action action, glm::vec2 size) {
    const Rect rails = get_layout(size).rails;
    is_camera_following_ = action == Action::reveal_all;
    switch (action) {
        case Action::reveal_all:
            selected_player_.reset();
            for (std::size_t player = 0; player < draw_.get_player_count(); ++player) {
                if (!draw_.is_launched(player)) draw_.launch_player(player);
            }
            break;
        case Action::show_table: is_table_visible_ = has_shown_table_ = true; break;
        case Action::show_ladder: is_table_visible_ = false; break;
        case Action::new_draw: is_new_draw_requested_ = true; break;
        case Action::zoom_out: camera_.zoom_by(std::pow(zoom_step, -2.0F), rails.get_center(), rails); break;
        case Action::zoom_in: camera_.zoom_by(std::pow(zoom_step, 2.0F), rails.get_center(), rails); break;
        case Action::fit: camera_.zoom_by(0, rails.get_center(), rails); break;
    }
}

void Board::handle_input(const bulkkot::Input& input, glm::vec2 size) {
    pointer_ = input.pointer;
    // A release may belong to a press of an earlier tick.
    auto next_release = input.releases.begin();
    if (press_ && next_release != input.releases.end()) handle_release(*next_release++, size);
    for (const glm::vec2 click : input.clicks) {
        handle_press(click, size);
        if (next_release != input.releases.end()) handle_release(*next_release++, size);
    }
    if (press_ && input.held && pointer_) handle_drag(*pointer_, size);

    if (input.scroll == 0) return;
    if (is_table_visible_) {
        table_scroll_ =
            std::max(get_table_scroll(size) - 3 * TableLayout::min_row_height * input.scroll, 0.0F);
    } else if (pointer_) {
        camera_.zoom_by(std::pow(zoom_step, input.scroll), *pointer_, get_layout(size).rails);
        is_camera_following_ &= selected_player_.has_value();
    }
}

void Board::handle_press(glm::vec2 point, glm::vec2 size) {
    press_.reset();
    for (const Button& button : get_buttons(size)) {
        if (button.area.contains(point)) return apply_action(button.action, size);
    }
    const LadderLayout layout = get_layout(size);
    press_ = {point, point, is_table_visible_ ? std::nullopt : layout.find_column(point, layout.players)};
}

void Board::handle_drag(glm::vec2 point, glm::vec2 size) {
    const glm::vec2 delta = point - std::exchange(press_->last_position, point);
    const Rect rails = get_layout(size).rails;
    if (is_table_visible_) {
        table_scroll_ = std::max(get_table_scroll(size) - delta.y, 0.0F);
    } else if (get_dragged_player()) {
        // Dragging a player near an edge scrolls the ladder.
        const Rect dead_zone = rails.get_expanded(-std::min(40.0F, rails.size().x / 4));
        camera_.pan({(std::clamp(point.x, dead_zone.min.x, dead_zone.max.x) - point.x) / 4, 0}, rails);
    } else if (delta != glm::vec2(0) && (!press_->player || draw_.has_started())) {
        camera_.pan(delta, rails);
        is_camera_following_ = false;
    }
}

void Board::handle_release(glm::vec2 point, glm::vec2 size) {
    if (!press_) return;
    handle_drag(point, size);
    const Press press = *std::exchange(press_, {});
    if (!press.player) return;
    if (glm::distance(press.start_position, point) < drag_threshold) return select_player(*press.player);
    const LadderLayout layout = get_layout(size);
    if (const std::optional<std::size_t> other = layout.find_column(point, layout.players))
        draw_.swap_players(*press.player, *other);
}

void Board::select_player(std::size_t player) {
    draw_.launch_player(player);
    selected_player_ = player;
    is_camera_following_ = true;
}

void Board::update_presentation(glm::vec2 size) {
    bool is_any_running = false;
    for (std::size_t player = 0; player < draw_.get_player_count() && !is_any_running; ++player)
        is_any_running = draw_.is_running(player);
    idle_time_ = is_any_running ? bulkkot::Duration() : idle_time_ + bulkkot::tick_length;

    if (is_camera_following_ && idle_time_ < reveal_interval) {
        const Rect rails = get_layout(size).rails;
        if (selected_player_) {
            camera_.follow(draw_.get_progress(*selected_player_).grid_position, rails);
        } else {
            camera_.zoom_by(std::pow(camera_.get_zoom(rails), -bulkkot::smoothing_per_tick(6)),
                            rails.get_center(), rails);
        }
    }
    if (draw_.is_finished() && !has_shown_table_ && idle_time_ >= table_delay)
        apply_action(Action::show_table, size);
    if (!is_automatic_ || draw_.is_finished() || idle_time_ < reveal_interval) return;
    if (draw_.is_launched(0)) return apply_action(Action::reveal_all, size);
    select_player(0);
}

}  // namespace game
