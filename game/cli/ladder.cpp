
#include <format>
#include <print>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/random.hpp"
#include "game/cli/commands.hpp"
#include "game/game.hpp"
#include "game/ladder/draw_export.hpp"

namespace game {
namespace {

/// An error in an argument is a UsageError, unlike an error in a file.
auto convert_to_usage_error(std::string_view option, const auto& read) {
    try {
        return read();
    } catch (const bulkkot::Error& error) {
        throw bulkkot::UsageError(std::format("{}{}", option, error.what()));
    }
}

/// An argument "Ana*2" is two players. A masked number such as 010****0123 or 010*0123 is one.
Names parse_name_arguments(const Names& arguments) {
    Names names = arguments;
    // Arguments may be separated by commas.
    for (std::string& name : names) name.erase(name.find_last_not_of(',') + 1);
    if (names.size() == 1) names = parse_typed_names(names.front()).names;
    for (std::string& name : names) {
        const std::size_t asterisk_index = name.rfind('*');
        const bool is_masked = asterisk_index != std::string::npos && asterisk_index > 0 &&
                               (name[asterisk_index - 1] == '*' || name[asterisk_index + 1] == '0');
        if (is_masked) name += "*1";
    }
    return expand_repeats(names);
}

}  // namespace

LadderSetup LadderOptions::load_setup() const {
    LadderSetup setup;
    setup.names = convert_to_usage_error("", [&] { return parse_name_arguments(names); });
    if (!file.path.empty()) setup.import_names(load_names(file), file.path);
    if (results)
        setup.results = convert_to_usage_error("--results: ", [&] { return parse_results(*results); });
    if (!names.empty() || !setup.names.empty())
        convert_to_usage_error("", [&] { return setup.create_roster(0); });
    if (file.path.empty()) return setup;
    std::print(stderr, "{}: {}\n", file.path.string(),
               summarize_name_list({setup.names, setup.skipped_rows}));
    for (const SkippedRow& row : setup.skipped_rows) std::print(stderr, "  {}\n", describe_skipped_row(row));
    return setup;
}

void print_draw(const LadderOptions& options, const bulkkot::PlayOptions& play) {
    const LadderSetup setup = options.load_setup();
    bulkkot::Game game = create_game(setup);
    apply_options(game, play);
    const int default_player_count = std::get<int>(game.parameters.at("ladder.players").value);
    const LadderDraw draw(
        convert_to_usage_error("", [&] { return setup.create_roster(default_player_count); }),
        play.seed.value_or(bulkkot::generate_seed()));
    std::print("{}", options.json ? format_draw_json(draw) : format_draw_csv(draw));
    // The CSV has no column for it, and a draw cannot be checked without it.
    if (options.csv && !play.seed) std::print(stderr, "Seed: {}\n", draw.get_seed());
}

}  // namespace game
