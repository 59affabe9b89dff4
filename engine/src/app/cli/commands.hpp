#pragma once

#include "bulkkot/app/app.hpp"

// The built-in commands. Each throws UsageError for an invalid command line, and Error for other failures.
namespace bulkkot {

/// Returns the built-in commands, merged with `options.commands`.
/// The built-in options store their values in `arguments`.
std::vector<Command> create_commands(const AppOptions& options, Arguments& arguments);
/// Fills `arguments`. Returns the text to print for `--help` or `--version`.
std::optional<std::string> parse_arguments(int argc, const char* const* argv, const AppOptions& options,
                                           Arguments& arguments);

/// Runs `arguments.command` if it is built in, and otherwise opens the window.
void run_command(Game& game, const Arguments& arguments);
void run_render_command(Game& game, const Arguments& arguments);
void run_profile_command(Game& game, const Arguments& arguments);
/// Prints the parameter reference as Markdown.
void print_parameters(const Game& game, std::string_view program);

}  // namespace bulkkot
