#pragma once

#include <utility>

#include "bulkkot/core/input.hpp"
#include "game/ladder/ladder_draw.hpp"
#include "game/ladder/layout.hpp"

namespace game {

/// Pointer interaction with one draw: swapping and revealing players, the camera, and the result table.
class Board {
public:
    enum class Action { reveal_all, show_table, show_ladder, new_draw, zoom_out, zoom_in, fit };

    struct Button {
        Action action;
        bulkkot::Rect area;
    };

    /// With `is_automatic`, it reveals the first player and then the others without input.
    Board(LadderDraw draw, bool is_automatic);

    /// Runs one tick. Returns the players who reached their result in it.
    std::vector<std::size_t> update(const bulkkot::Input& input, glm::vec2 size, float speed);
    void apply_action(Action action, glm::vec2 size);

    [[nodiscard]] const LadderDraw& get_draw() const { return draw_; }
    [[nodiscard]] LadderCamera get_camera(glm::vec2 size, float blend = 1) const;
    [[nodiscard]] LadderLayout get_layout(glm::vec2 size, float blend = 1) const;
    [[nodiscard]] TableLayout get_table_layout(glm::vec2 size) const;
    [[nodiscard]] std::vector<Button> get_buttons(glm::vec2 size) const;

    [[nodiscard]] std::optional<glm::vec2> get_pointer() const { return pointer_; }
    /// The player who was last launched individually.
    [[nodiscard]] std::optional<std::size_t> get_selected_player() const { return selected_player_; }
    /// The player who is being dragged to another column.
    [[nodiscard]] std::optional<std::size_t> get_dragged_player() const;
    /// The covered fraction of the rungs: 1 before the draw starts, then decreasing to 0.
    [[nodiscard]] float get_cover_fraction() const { return cover_fraction_; }
    [[nodiscard]] bool is_table_visible() const { return is_table_visible_; }
    [[nodiscard]] float get_table_scroll(glm::vec2 size) const {
        return std::min(table_scroll_, get_table_layout(size).get_overflow_height());
    }
    /// Returns whether "New draw" was pressed since the last call.
    bool consume_new_draw_request() { return std::exchange(is_new_draw_requested_, false); }

private:
    struct Press {
        glm::vec2 start_position;
        glm::vec2 last_position;
        std::optional<std::size_t> player;
    };

    void handle_input(const bulkkot::Input& input, glm::vec2 size);
    void handle_press(glm::vec2 point, glm::vec2 size);
    void handle_drag(glm::vec2 point, glm::vec2 size);
    void handle_release(glm::vec2 point, glm::vec2 size);
    void select_player(std::size_t player);
    void update_presentation(glm::vec2 size);

    LadderDraw draw_;
    bool is_automatic_;
    LadderCamera camera_;
    LadderCamera previous_camera_;
    /// The camera tracks the reveal until the user pans or zooms.
    bool is_camera_following_ = false;
    std::optional<glm::vec2> pointer_;
    std::optional<Press> press_;
    std::optional<std::size_t> selected_player_;
    float cover_fraction_;
    /// The time since a player was last running.
    bulkkot::Duration idle_time_{};
    bool is_table_visible_;
    bool has_shown_table_;
    float table_scroll_ = 0;
    bool is_new_draw_requested_ = false;
};

}  // namespace game
