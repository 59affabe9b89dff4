#include "game/ladder/roster.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "game/ladder/ladder.hpp"

namespace game {

Roster::Roster(Names player_names, Names result_names)
    : players(std::move(player_names)), results(std::move(result_names)) {
    if (get_player_count() < min_player_count || get_player_count() > max_player_count)
        throw bulkkot::Error(std::format("a ladder needs {} to {} players, not {}. Add or remove names.",
                                         min_player_count, max_player_count, get_player_count()));
    if (std::ranges::contains(players, ""))
        throw bulkkot::Error("a player's name is empty. Enter a name, or remove the player.");
    if (results.size() > players.size())
        throw bulkkot::Error(
            std::format("there are {} results for {} players. Remove results, or add players.",
                        results.size(), get_player_count()));
    const bool is_numbered = results.empty();
    results.resize(players.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].empty()) results[i] = is_numbered ? std::to_string(i + 1) : std::string(blank_result);
    }
}

Names Roster::get_explicit_results() const {
    Names explicit_results = results == Roster(players, {}).results ? Names() : results;
    while (explicit_results.size() > 1 && explicit_results.back() == blank_result)
        explicit_results.pop_back();
    return explicit_results;
}

std::vector<bool> Roster::get_prize_flags() const {
    const bool has_blanks = std::ranges::any_of(results, is_blank);
    const auto is_prize = [&](const std::string& result) { return has_blanks && !is_blank(result); };
    auto flags = results | std::views::transform(is_prize) | std::ranges::to<std::vector>();
    if (!has_blanks) flags.front() = std::set(results.begin(), results.end()).size() == results.size();
    return flags;
}

bool is_blank(std::string_view result) {
    return bulkkot::to_lower(result) == blank_result || result == "꽝" || result == "통과";
}

Names generate_player_names(int count) {
    constexpr int letter_count = 26;
    Names names(static_cast<std::size_t>(count));
    for (int player = 0; std::string & name : names) {
        for (int remainder = player++; remainder >= 0; remainder = remainder / letter_count - 1)
            name.insert(name.begin(), static_cast<char>('A' + remainder % letter_count));
    }
    return names;
}

Names generate_team_results(int player_count, int team_count) {
    Names results(static_cast<std::size_t>(player_count));
    for (int index = 0; std::string & result : results)
        result = std::format("Team {}", index++ * team_count / player_count + 1);
    return results;
}

}  // namespace game
