#include <utility>

#include "bulkkot/app/app.hpp"
#include "bulkkot/io/files.hpp"
#include "game/cli/commands.hpp"
#include "game/game.hpp"

namespace game {
namespace {

using bulkkot::UsageError;

/// Makes a list of names in the position of the scene mean `ladder --names FILE`. Throws UsageError if
/// --column or --encoding has no list to apply to.
void resolve_name_file(std::string& scene, LadderOptions& ladder) {
    NameFile& file = ladder.file;
    if (file.path.empty() && ladder.names.empty() && is_name_file(scene))
        file.path = std::exchange(scene, "ladder");
    if (file.path.empty() && (!file.column.empty() || file.encoding != NameFile().encoding))
        throw UsageError(
            "--column and --encoding are for a list of names. Give a .csv, .tsv or .txt file, or --names "
            "FILE.");
}

/// Runs one of the program's own commands, or else returns the game for a built-in command.
std::optional<bulkkot::Game> dispatch_command(Options& options, bulkkot::Arguments& arguments) {
    const std::string& command = arguments.command;
    std::string& scene = arguments.play.scene;
    scene = command == "ladder" ? command : options.scene;
    if (command != "profile") resolve_name_file(scene, options.ladder);
    if (options.ladder.is_specified() && bulkkot::to_lower(scene) != "ladder")
        throw UsageError(std::format(
            "names and results are for the ladder, not for {}. See `bulkkot render --help`.", scene));

    if (command == "sheet") {
        run(options.sheet);
    } else if (command == "effect-keys") {
        run(EffectKeysCommand());
    } else if (options.ladder.json || options.ladder.csv) {
        print_draw(options.ladder, arguments.play);
    } else {
        bulkkot::Game game = create_game(options.ladder.load_setup());
        arguments.render.output = options.output;
        arguments.profile.count = options.workload.count;
        if (command == "profile")
            arguments.profile.workloads = select_workloads(options.workload, game, arguments);
        if (bulkkot::get_extension(options.output) != ".json") return game;
        bake_sheet(game, arguments);
    }
    return {};
}

}  // namespace
}  // namespace game

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an uncaught Error.
int main(int argc, char** argv) {
    game::Options options;
    bulkkot::App app(
        argc, argv,
        {.title = "Bulkkot", .version = BULKKOT_VERSION, .commands = game::create_commands(options)});
    return app.run_game(
        [&](bulkkot::Arguments& arguments) { return game::dispatch_command(options, arguments); });
}
