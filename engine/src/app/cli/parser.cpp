#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "app/exit_status.hpp"

namespace bulkkot {
namespace {

CLI::Option* add_option(CLI::App& parser, const CommandOption& option) {
    if (option.kind == CommandOption::Kind::flag)
        return parser.add_flag_callback(
            option.name, [&option] { option.parse({}); }, option.help);
    if (option.kind == CommandOption::Kind::list) {
        const auto parse_list = [&option](const std::vector<std::string>& values) {
            std::ranges::for_each(values, option.parse);
        };
        return parser.add_option_function<std::vector<std::string>>(option.name, parse_list, option.help)
            ->allow_extra_args(!option.name.starts_with('-'));
    }
    const auto parse_value = [&option](const std::string& text) {
        if (text.empty()) throw UsageError(std::format("{} is empty. Give it a value.", option.name));
        option.parse(text);
    };
    return parser.add_option_function<std::string>(option.name, parse_value, option.help);
}

void configure_parser(CLI::App& parser, const Command& command) {
    std::string footer = "Example:";
    for (const std::string& example : command.examples)
        footer += std::format("\n  {} {}", get_program_name(), example);
    parser.description(command.description)->footer(command.examples.empty() ? "" : footer);
    for (const CommandOption& option : command.options) {
        CLI::Option* added = add_option(parser, option)->required(option.is_required);
        added->type_name(option.value_name);
        if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
        for (const std::string& name : option.excludes) added->excludes(parser.get_option(name));
    }
}

std::string format_help_hint(const CLI::App& parser) {
    const std::vector<CLI::App*> selected = parser.get_subcommands();
    return std::format("See `{}{} --help`.", parser.get_name(),
                       selected.empty() ? "" : " " + selected.front()->get_name());
}

/// An option before the name of `command` is parsed as the window's, and would have no effect.
void reject_options_before_command(const CLI::App& parser, const Command& command) {
    for (const CLI::Option* option : parser.get_options()) {
        if (option->empty() || (command.has_window_options && option->nonpositional())) continue;
        throw UsageError(
            std::format("{} must come after the command. {}", option->get_name(), format_help_hint(parser)));
    }
}

}  // namespace

std::optional<std::string> parse_arguments(int argc, const char* const* argv, const AppOptions& options,
                                           Arguments& arguments) {
    const std::vector<Command> commands = create_commands(options, arguments);
    CLI::App parser("", get_program_name());
    if (!options.version.empty())
        parser.set_version_flag("--version", get_program_name() + " " + options.version);
    parser.require_subcommand(0, 1);
    for (const Command& command : commands)
        configure_parser(command.name.empty() ? parser : *parser.add_subcommand(command.name), command);
    try {
        parser.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        return parser.help();
    } catch (const CLI::CallForVersion& version) {
        return std::format("{}\n", version.what());
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::format("{}. {}", error.what(), format_help_hint(parser)));
    }
    for (const CLI::App* selected : parser.get_subcommands()) arguments.command = selected->get_name();
    const Command& command = *std::ranges::find(commands, arguments.command, &Command::name);
    if (!command.name.empty()) reject_options_before_command(parser, command);
    if (!arguments.has_explicit_size) arguments.play.size = command.default_size.value_or(options.size);
    return {};
}

}  // namespace bulkkot
