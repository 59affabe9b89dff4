#include "game/ladder/ladder_draw.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace game {
namespace {

/// In pixels. Longer routes run faster, so that none takes more than five seconds at the default speed.
constexpr float max_timed_route_length = 3000;

}  // namespace

LadderDraw::LadderDraw(Roster roster, std::string seed)
    : roster_(std::move(roster)),
      seed_(std::move(seed)),
      ladder_(generate_ladder(roster_.get_player_count(), seed_)),
      routes_(trace_routes(ladder_)),
      prize_flags_(roster_.get_prize_flags()),
      cell_size_(glm::clamp(glm::vec2(880, 440) / glm::vec2(ladder_.column_count, ladder_.row_count + 1),
                            {18, 4}, {180, 440})),
      traces_(routes_.size()) {}

float LadderDraw::get_route_length(std::size_t player) const {
    return static_cast<float>(ladder_.row_count + 1) * cell_size_.y +
           static_cast<float>(get_route(player).size()) * cell_size_.x;
}

RouteProgress LadderDraw::get_progress(std::size_t player, float blend) const {
    const Route& crossings = get_route(player);
    const float fraction = glm::mix(traces_[player].previous_fraction, traces_[player].fraction, blend);
    const float distance = fraction * get_route_length(player);
    const auto get_crossing_distance = [&](std::size_t i) {
        return static_cast<float>(crossings[i].row + 1) * cell_size_.y + static_cast<float>(i) * cell_size_.x;
    };
    const auto is_crossed = [&](const auto& crossing) {
        return get_crossing_distance(static_cast<std::size_t>(&crossing - crossings.data())) + cell_size_.x <=
               distance;
    };
    const auto crossing_count =
        static_cast<std::size_t>(std::ranges::partition_point(crossings, is_crossed) - crossings.begin());

    if (crossing_count < crossings.size() && distance > get_crossing_distance(crossing_count)) {
        const auto [row, from, to] = crossings[crossing_count];
        return {{glm::mix(static_cast<float>(from), static_cast<float>(to),
                          (distance - get_crossing_distance(crossing_count)) / cell_size_.x),
                 row},
                crossing_count,
                to - from};
    }
    const int column = crossing_count < crossings.size() ? crossings[crossing_count].from_column
                                                         : crossings.back().to_column;
    return {{column, (distance - static_cast<float>(crossing_count) * cell_size_.x) / cell_size_.y - 1},
            crossing_count,
            0};
}

void LadderDraw::swap_players(std::size_t first, std::size_t second) {
    if (!has_started_) std::swap(roster_.players[first], roster_.players[second]);
}

void LadderDraw::launch_player(std::size_t player) {
    start();
    traces_[player] = {.is_launched = true, .is_revealed = is_revealed(player)};
}

void LadderDraw::mark_arrived(std::size_t player) {
    launch_player(player);
    traces_[player].fraction = traces_[player].previous_fraction = 1;
    reveal_player(player);
}

void LadderDraw::reveal_player(std::size_t player) {
    if (!std::exchange(traces_[player].is_revealed, true)) ++revealed_count_;
}

std::vector<std::size_t> LadderDraw::update(float speed) {
    std::vector<std::size_t> arrived_players;
    for (std::size_t player = 0; player < get_player_count(); ++player) {
        Trace& trace = traces_[player];
        trace.previous_fraction = trace.fraction;
        if (!is_running(player)) continue;
        trace.fraction =
            std::min(trace.fraction + speed * bulkkot::tick_seconds /
                                          std::min(get_route_length(player), max_timed_route_length),
                     1.0F);
        if (trace.fraction == 1) reveal_player(arrived_players.emplace_back(player));
    }
    return arrived_players;
}

std::vector<std::size_t> sort_players_by_result(const LadderDraw& draw) {
    std::map<std::string_view, std::size_t> ranks;
    for (const std::string& result : draw.get_roster().results) ranks.emplace(result, ranks.size());
    std::vector<std::size_t> players(draw.get_player_count());
    std::ranges::iota(players, 0);
    std::ranges::stable_sort(players, {}, [&](std::size_t player) {
        return std::pair(is_blank(draw.get_result(player)), ranks.at(draw.get_result(player)));
    });
    return players;
}

}  // namespace game
