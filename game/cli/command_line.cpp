#include <algorithm>
#include <ranges>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/cli/commands.hpp"
#include "game/game.hpp"
#include "game/workloads/workloads.hpp"

namespace game {
namespace {

using bulkkot::Command;
using bulkkot::CommandOption;
using bulkkot::create_flag;
using bulkkot::store_in;
using bulkkot::UsageError;

/// Without this check, a mistyped command would be reported as an unknown scene.
void reject_mistyped_command(const std::string& word, const std::vector<std::string>& scene_names,
                             const std::vector<std::string>& command_names) {
    std::vector<std::string> names = scene_names;
    names.append_range(command_names);
    const std::string closest = bulkkot::find_closest_match(word, names);
    if (bulkkot::looks_like_file(word) || std::ranges::contains(scene_names, closest) ||
        !std::ranges::contains(command_names, closest))
        return;
    throw UsageError(std::format("there is no command or scene '{}'. Did you mean {}?", word, closest));
}

std::vector<CommandOption> create_name_file_options(NameFile& file) {
    const auto parse_encoding = [&](const std::string& text) {
        try {
            bulkkot::decode_text("", text);
        } catch (const bulkkot::Error& error) {
            throw UsageError(std::format("--encoding: {}", error.what()));
        }
        file.encoding = text;
    };
    return {{"--column", "C", "Heading of the name column in a list of names (name, player, 이름 or 성명)",
             store_in(file.column)},
            {"--encoding", "E",
             "Encoding of a list of names, such as cp949 (UTF-8, or that of its byte order mark)",
             parse_encoding}};
}

std::vector<CommandOption> create_ladder_options(LadderOptions& ladder) {
    std::vector<CommandOption> options{
        {"name", "", "The ladder's players, from the left; Ana*2 gives two",
         [&](const std::string& text) { ladder.names.push_back(text); }, CommandOption::Kind::list},
        {.name = "--names",
         .value_name = "FILE",
         .help = "Reads the players from a list or a table",
         .parse = store_in(ladder.file.path),
         .excludes = {"name"}},
        {"--results", "A,B,…", "The results, from the left; missing ones are a pass (1 to N)",
         store_in(ladder.results)}};
    options.append_range(create_name_file_options(ladder.file));
    return options;
}

Command create_ladder_command(LadderOptions& ladder) {
    std::vector<CommandOption> options = create_ladder_options(ladder);
    options.push_back(create_flag("--json", "Prints the whole draw, with no window", ladder.json));
    options.push_back(
        create_flag("--csv", "Prints each player's result, with no window", ladder.csv, {"--json"}));
    return {.name = "ladder",
            .description = "Opens the ladder with these players, or prints their draw",
            .examples = {"ladder Ana Bo Cy --results coffee",
                         "ladder --names class.csv --results 'A*10,B*10' --csv"},
            .options = options,
            .has_window_options = true};
}

Command create_render_command(Options& options, CommandOption scene) {
    scene.is_required = true;
    Command command{
        "render",
        "Saves an image or a video, or bakes an effect to a sprite sheet, with no display",
        {"render fireworks --at 3.5 --seed 1 -o fireworks.png", "render fireworks --to 10 -o show.mp4",
         "render fire.pex --from 2 --to 3 --fps 30 -o fire-sheet.json"},
        {bulkkot::create_output_option(
             "-o,--output", "An image (.png), a video (.mp4, .gif, frames/%04d.png) or a sheet (.json)",
             store_in(options.output), {".png", ".mp4", ".gif", ".json"}, true),
         scene}};
    command.options.append_range(create_ladder_options(options.ladder));
    return command;
}

Command create_sheet_command(SheetCommand& sheet) {
    const auto parse_grid = [&](const std::string& text) {
        const std::optional<glm::ivec2> cells = bulkkot::parse_dimensions(text, 1, bulkkot::max_image_side);
        if (!cells)
            throw UsageError(std::format("--grid cannot be '{}'. Give COLUMNSxROWS, such as 6x2.", text));
        sheet.grid = {cells->x, cells->y};
    };
    return {"sheet",
            "Describes a sprite sheet, writes its frames, or exports it",
            {"sheet hero.png", "sheet hero.png --export clean/hero.json"},
            {{.name = "file",
              .value_name = "FILE",
              .help = "An atlas (.json, .xml, .atlas), an image, a GIF or a directory of images",
              .parse = store_in(sheet.file),
              .is_required = true},
             create_flag("--json", "Prints the frames and clips as JSON", sheet.json),
             {"--frames", "DIR", "Writes each frame to DIR, as 0000.png and so on", store_in(sheet.frames)},
             {"--grid", "COLUMNSxROWS", "Slices a bare image on this grid, and changes no pixel", parse_grid},
             bulkkot::create_output_option("--export",
                                           "Writes a packed atlas as Aseprite's JSON, with its PNG beside it",
                                           store_in(sheet.export_file), {".json"})}};
}

Command create_profile_command(WorkloadOptions& workload, CommandOption scene) {
    scene.excludes = {"--workload", "--diameter"};
    return {
        .name = "profile",
        .description = "Measures a workload, a scene or a file at 1920x1080, with no display",
        .examples = {"profile --workload sparks --count 1000000 --diameter 2", "profile fire.pex"},
        .options = {{.name = "--workload",
                     .value_name = "W",
                     .help = "Workload to draw (sparks)",
                     .parse = store_in(workload.name),
                     .choices = get_workload_names()},
                    bulkkot::create_number_option(
                        "--count", "N", "Item count; if omitted, finds the counts that sustain 60 and 144 Hz",
                        workload.count, 1, 1'000'000'000),
                    bulkkot::create_number_option(
                        "--diameter", "D",
                        "In pixels (2 for sparks and swirl, 5 for effects, 14 for labels, otherwise 32)",
                        workload.diameter, 0.1, 1024.0),
                    scene},
        .default_size = glm::ivec2(1920, 1080)};
}

}  // namespace

std::vector<Command> create_commands(Options& options) {
    std::vector<std::string> scene_names;
    for (const bulkkot::SceneEntry& entry : create_game().scenes) scene_names.push_back(entry.name);
    CommandOption scene{
        "scene", "",
        std::format(
            "One of {}; or a sprite sheet, an effect, a show, a list of names, a saved draw or a replay",
            bulkkot::join(scene_names, ", ")),
        store_in(options.scene)};
    std::vector<Command> commands{create_ladder_command(options.ladder),
                                  create_render_command(options, scene),
                                  create_sheet_command(options.sheet),
                                  create_profile_command(options.workload, scene),
                                  {"parameters"},
                                  {"effect-keys", "Lists the keys of effect files", {"effect-keys"}}};

    const std::vector command_names(std::from_range, std::views::transform(commands, &Command::name));
    scene.parse = [&options, scene_names, command_names](const std::string& word) {
        reject_mistyped_command(word, scene_names, command_names);
        options.scene = word;
    };
    Command window{"",
                   "Bulkkot: fireworks, wandering sprites, hide and seek, and a ladder lottery. With no "
                   "command, opens the window.",
                   {"wander --set wander.count=500", "hero.png", "fire.pex"},
                   create_name_file_options(options.ladder.file)};
    window.options.push_back(scene);
    commands.push_back(window);
    return commands;
}

}  // namespace game
