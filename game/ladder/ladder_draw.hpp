#pragma once

#include <optional>

#include "bulkkot/core/geometry.hpp"
#include "bulkkot/core/time.hpp"
#include "game/ladder/ladder.hpp"
#include "game/ladder/roster.hpp"

namespace game {

/// A player's position on the route. x is the column, and y the row, from -1 at the top to `row_count`.
struct RouteProgress {
    glm::vec2 grid_position;
    /// The number of rungs crossed so far.
    std::size_t crossing_count;
    /// -1 or 1 on a rung, and 0 on a rail.
    int x_direction;
};

/// One lottery draw: the ladder, the roster and the state of the reveal. A player's index is the start
/// column.
class LadderDraw {
public:
    LadderDraw(Roster roster, std::string seed);

    [[nodiscard]] const Roster& get_roster() const { return roster_; }
    [[nodiscard]] const std::string& get_seed() const { return seed_; }
    [[nodiscard]] const Ladder& get_ladder() const { return ladder_; }
    [[nodiscard]] const Route& get_route(std::size_t player) const { return routes_[player]; }
    [[nodiscard]] std::size_t get_player_count() const { return routes_.size(); }
    /// The column at which a player's route ends.
    [[nodiscard]] std::size_t get_end_column(std::size_t player) const {
        return static_cast<std::size_t>(get_route(player).back().to_column);
    }
    [[nodiscard]] const std::string& get_result(std::size_t player) const {
        return roster_.results[get_end_column(player)];
    }
    [[nodiscard]] bool is_winner(std::size_t player) const { return prize_flags_[get_end_column(player)]; }

    /// Once started, the rungs and the seed are visible, and players cannot be swapped.
    [[nodiscard]] bool has_started() const { return has_started_; }
    [[nodiscard]] bool is_revealed(std::size_t player) const { return traces_[player].is_revealed; }
    [[nodiscard]] bool is_running(std::size_t player) const {
        return traces_[player].is_launched && traces_[player].fraction < 1;
    }
    [[nodiscard]] bool is_launched(std::size_t player) const { return traces_[player].is_launched; }
    [[nodiscard]] bool is_finished() const { return revealed_count_ == get_player_count(); }
    /// `blend` interpolates between the last two ticks.
    [[nodiscard]] RouteProgress get_progress(std::size_t player, float blend = 1) const;

    /// Does nothing once the draw has started.
    void swap_players(std::size_t first, std::size_t second);
    void start() { has_started_ = true; }
    /// Starts the player at the top, also if already revealed.
    void launch_player(std::size_t player);
    /// Reveals the player with no animation, as when a saved draw is loaded.
    void mark_arrived(std::size_t player);
    /// Advances the running players by one tick at `speed` px/s, or faster on a long route. Returns the
    /// players who arrived.
    std::vector<std::size_t> update(float speed);

private:
    struct Trace {
        float fraction = 0;
        float previous_fraction = 0;
        bool is_launched = false;
        bool is_revealed = false;
    };

    [[nodiscard]] float get_route_length(std::size_t player) const;
    void reveal_player(std::size_t player);

    Roster roster_;
    std::string seed_;
    Ladder ladder_;
    std::vector<Route> routes_;
    std::vector<bool> prize_flags_;
    /// The approximate size of a grid cell on the screen. It is constant, so that resizing changes no timing.
    glm::vec2 cell_size_;
    std::vector<Trace> traces_;
    std::size_t revealed_count_ = 0;
    bool has_started_ = false;
};

/// Returns the player indices sorted by the first occurrence of their result in the roster, blanks last.
std::vector<std::size_t> sort_players_by_result(const LadderDraw& draw);

}  // namespace game
