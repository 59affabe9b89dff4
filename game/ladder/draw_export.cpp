#include "game/ladder/draw_export.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <format>
#include <numeric>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/csv.hpp"
#include "bulkkot/io/files.hpp"

namespace game {
namespace {

using bulkkot::Error;

constexpr std::size_t max_export_bytes = std::size_t{4} << 20U;
constexpr std::string_view csv_header = "\xEF\xBB\xBFplayer,result\r\n";

std::string format_result_rows(const LadderDraw& draw, const std::vector<std::size_t>& players,
                               char separator, std::string_view line_end) {
    std::string text;
    for (const std::size_t player : players) {
        text += std::format("{}{}{}{}", bulkkot::escape_csv_cell(draw.get_roster().players[player]),
                            separator, bulkkot::escape_csv_cell(draw.get_result(player)), line_end);
    }
    return text;
}

}  // namespace

std::string format_draw_json(const LadderDraw& draw) {
    using Json = nlohmann::ordered_json;
    const auto dump = [](const Json& value) {
        return value.dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    Json assignments = Json::array();
    for (std::size_t player = 0; player < draw.get_player_count(); ++player)
        assignments.push_back({{"player", draw.get_roster().players[player]},
                               {"column", draw.get_end_column(player)},
                               {"result", draw.get_result(player)}});
    // Formatted directly, because a JSON tree of up to 250,000 rungs is slow.
    std::string rungs;
    for (const auto [row, left] : draw.get_ladder().rungs)
        std::format_to(std::back_inserter(rungs), "{}[{},{}]", rungs.empty() ? "" : ",", row, left);
    return std::format("{{\"seed\":{},\"players\":{},\"results\":{},\"rungs\":[{}],\"assignments\":{}}}\n",
                       dump(draw.get_seed()), dump(draw.get_roster().players),
                       dump(draw.get_roster().results), rungs, dump(assignments));
}

std::string format_draw_csv(const LadderDraw& draw) {
    std::vector<std::size_t> players(draw.get_player_count());
    std::ranges::iota(players, 0);
    return std::string(csv_header) + format_result_rows(draw, players, ',', "\r\n");
}

void check_csv_destination(const std::filesystem::path& file,
                           const std::vector<std::filesystem::path>& name_files) {
    if (std::error_code ignored_error; !exists(file, ignored_error)) return;
    const auto is_destination = [&](const std::filesystem::path& list) {
        return bulkkot::is_same_file(list, file);
    };
    if (std::ranges::any_of(name_files, is_destination))
        throw Error(std::format("{}: the names were imported from this file. Choose another file name.",
                                bulkkot::abbreviate_home(file)));
    if (!bulkkot::read_file(file, max_export_bytes).starts_with(csv_header))
        throw Error(std::format("{}: this file exists and is not an exported draw. Choose another file name.",
                                bulkkot::abbreviate_home(file)));
}

std::string format_draw_text(const LadderDraw& draw) {
    return std::format("{}\nSeed: {}\n", format_result_rows(draw, sort_players_by_result(draw), '\t', "\n"),
                       bulkkot::to_printable(draw.get_seed()));
}

}  // namespace game
