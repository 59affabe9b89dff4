#include "app/cli/commands.hpp"

#include <algorithm>

#include "app/exit_status.hpp"
#include "app/window_driver.hpp"
#include "tools/profiling/limit_search.hpp"

namespace bulkkot {
namespace {

double parse_frame_rate(const std::string& text) {
    const std::size_t slash = text.find('/');
    const double numerator = parse_number(text.substr(0, slash)).value_or(0);
    const double denominator =
        slash == std::string::npos ? 1 : parse_number(text.substr(slash + 1)).value_or(0);
    if (denominator > 0 && numerator >= denominator && numerator / 1000 <= denominator)
        return numerator / denominator;
    throw UsageError(std::format(
        "--fps cannot be '{}'. Give a number from 1 to 1000, or a fraction such as 30000/1001.", text));
}

glm::ivec2 parse_size(std::string_view text) {
    if (const auto size = parse_dimensions(text, PlayOptions::min_side, PlayOptions::max_side)) return *size;
    throw UsageError(
        std::format("--size cannot be '{}'. Give WIDTHxHEIGHT, each from {} to {}, such as 1280x720.", text,
                    PlayOptions::min_side, PlayOptions::max_side));
}

std::vector<CommandOption> create_play_options(Arguments& arguments, glm::ivec2 default_size) {
    PlayOptions& play = arguments.play;
    return {{"--seed", "S", "A number or any text; random if omitted", store_in(play.seed)},
            {"--size", "WxH",
             std::format("Size of the window or the image ({}x{})", default_size.x, default_size.y),
             [&](const std::string& text) {
                 play.size = parse_size(text);
                 arguments.has_explicit_size = true;
             }},
            {"--set", "KEY=VALUE", "Sets a parameter; the command `parameters` lists them",
             [&](const std::string& text) { play.assignments.push_back(text); }, CommandOption::Kind::list},
            {"--settings", "FILE.toml", "Reads the parameters from a file, before any --set",
             store_in(play.settings)}};
}

Command create_render_command(RenderOptions& options) {
    constexpr double max_seconds = 86'400;
    return {"render",
            "Saves an image or a video, with no window",
            {"render --at 2 -o shot.png", "render run.replay -o run.mp4"},
            {create_output_option("-o,--output", "An image (.png) or a video (.mp4, .gif, frames/%04d.png)",
                                  store_in(options.output), {".png", ".mp4", ".gif"}, true),
             create_number_option("--at", "T", "Time of an image, in seconds", options.at, 0.0, max_seconds),
             create_number_option("--from", "T", "Start time of the frames to save (0)", options.from, 0.0,
                                  max_seconds),
             create_number_option("--to", "T", "End time (that of the file, if it has one)", options.to, 0.0,
                                  max_seconds),
             {"--fps", "N", "Frame rate, such as 24 or 30000/1001, or the simulated refresh rate (60)",
              [&](const std::string& text) { options.rate = parse_frame_rate(text); }}}};
}

Command create_profile_command(ProfileOptions& options) {
    CommandOption path_option{"--path", "P", "Particle path (auto, or each in a sweep)", {}};
    using enum ParticlePath;
    static constexpr std::array paths{automatic, instanced, splat, tiled};
    for (const ParticlePath path : paths) path_option.choices.emplace_back(get_path_name(path));
    path_option.parse = [&](const std::string& text) {
        options.path = *std::ranges::find(paths, text, get_path_name);
    };
    return {"profile",
            "Measures frame times, with no window",
            {"profile --frames 600 --trace trace.json"},
            {path_option,
             create_number_option("--frames", "F", "Number of frames to measure (60, or 9 in a sweep)",
                                  options.frame_count, 1, 100'000),
             create_flag("--json", "Prints JSON instead of a table", options.json),
             create_flag("--csv", "Prints CSV instead of a table", options.csv, {"--json"}),
             create_output_option("--trace", "Saves the frames of the last run for Perfetto",
                                  store_in(options.trace), {".json"}),
             create_output_option("--shot", "Saves the last measured frame", store_in(options.screenshot),
                                  {".png"})}};
}

/// Fills `command` with the members and options of `built_in` that it does not replace.
void inherit_defaults(Command& command, Command built_in) {
    if (command.description.empty()) command.description = built_in.description;
    if (command.examples.empty()) command.examples = built_in.examples;
    std::erase_if(built_in.options, [&](const CommandOption& option) {
        return std::ranges::contains(command.options, option.name, &CommandOption::name);
    });
    command.options.append_range(built_in.options);
}

}  // namespace

std::vector<Command> create_commands(const AppOptions& options, Arguments& arguments) {
    std::vector<Command> commands = options.commands;
    for (const Command& built_in :
         {Command{"", options.title + ". With no command, opens the window.", {"--seed 1"}},
          create_render_command(arguments.render), create_profile_command(arguments.profile),
          Command{"parameters", "Lists the keys of --set and of settings files", {"parameters"}}}) {
        const auto found = std::ranges::find(commands, built_in.name, &Command::name);
        inherit_defaults(found != commands.end() ? *found : commands.emplace_back(built_in.name), built_in);
    }
    for (Command& command : commands) {
        const bool takes_replay =
            command.name.empty() || command.name == "render" || command.name == "profile";
        if (takes_replay || command.has_window_options)
            inherit_defaults(command, {.name = {},
                                       .options = create_play_options(
                                           arguments, command.default_size.value_or(options.size))});
        const auto is_positional = [](const CommandOption& option) { return !option.name.starts_with('-'); };
        if (takes_replay && std::ranges::none_of(command.options, is_positional))
            command.options.push_back(
                {"replay", "FILE", "A replay that supplies the input", store_in(arguments.play.scene)});
    }
    return commands;
}

void run_command(Game& game, const Arguments& arguments) {
    if (arguments.command == "render") return run_render_command(game, arguments);
    if (arguments.command == "profile") return run_profile_command(game, arguments);
    if (arguments.command == "parameters") return print_parameters(game, get_program_name());
    run_in_window(game, arguments.play);
}

}  // namespace bulkkot
