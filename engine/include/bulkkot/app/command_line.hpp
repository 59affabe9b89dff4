#pragma once

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/runtime/game.hpp"

namespace bulkkot {

/// An option or a positional argument of a Command.
struct CommandOption {
    /// How many values an option takes.
    enum class Kind {
        value,  ///< One, which must not be empty.
        flag,   ///< None.
        list,   ///< Any number; `parse` is called for each.
    };

    std::string name;        ///< "--name", "-n,--name", or "name" for a positional argument.
    std::string value_name;  ///< Placeholder for the value in `--help`.
    std::string help;        ///< Description in `--help`.
    std::function<void(const std::string&)> parse;  ///< Stores a value, or throws UsageError.
    Kind kind = Kind::value;                        ///< How many values it takes.
    bool is_required = false;                       ///< Whether omitting it is an error.
    std::vector<std::string> excludes{};  ///< Names of earlier options that cannot be combined with it.
    std::vector<std::string> choices{};   ///< The valid values, if they are restricted.
};

/// A command of a game's program.
///
/// One with a built-in name ("render", "profile", "parameters", or "" for the window) extends that command.
/// Its members replace the built-in ones unless they are empty. Its options replace those of the same name,
/// and its positional arguments replace `replay`.
struct Command {
    std::string name;                      ///< First word of the command line.
    std::string description{};             ///< Summary in `--help`.
    std::vector<std::string> examples{};   ///< Command lines in `--help`, without the program name.
    std::vector<CommandOption> options{};  ///< Options and positional arguments.
    /// Whether it takes `--seed`, `--size`, `--set` and `--settings`, before or after its name.
    bool has_window_options = false;
    std::optional<glm::ivec2> default_size{};  ///< Default of `--size`, instead of `AppOptions::size`.
};

/// The options of `render`. Times are in seconds.
struct RenderOptions {
    std::filesystem::path output;  ///< `--output`
    std::optional<double> at;      ///< `--at`
    std::optional<double> from;    ///< `--from`
    std::optional<double> to;      ///< `--to`
    std::optional<double> rate;    ///< `--fps`
};

/// The options of `profile`.
struct ProfileOptions {
    std::vector<ScalableWorkload> workloads;  ///< If not empty, these are measured instead of the scene.
    /// Count of the first workload. If unset, the limits of all workloads are searched for.
    std::optional<int> count;
    std::optional<ParticlePath> path;                 ///< `--path`
    std::optional<int> frame_count;                   ///< `--frames`
    bool json = false;                                ///< `--json`
    bool csv = false;                                 ///< `--csv`
    std::optional<std::filesystem::path> screenshot;  ///< `--shot`
    std::optional<std::filesystem::path> trace;       ///< `--trace`
};

/// The parsed command line, apart from the options that a game has added.
struct Arguments {
    std::string command;             ///< Name of the Command; empty for the window.
    PlayOptions play;                ///< Options of every command that runs a scene.
    bool has_explicit_size = false;  ///< Whether `--size` was given.
    RenderOptions render;            ///< Options of `render`.
    ProfileOptions profile;          ///< Options of `profile`.
};

/// Returns a `CommandOption::parse` function that assigns the text to `target`.
std::function<void(const std::string&)> store_in(auto& target) {
    return [&target](const std::string& text) { target = text; };
}

/// Returns a flag that sets `target`.
CommandOption create_flag(std::string name, std::string help, bool& target,
                          std::vector<std::string> excludes = {});

/// Returns an option that passes `store` a file name with one of `extensions`.
CommandOption create_output_option(const std::string& name, std::string help,
                                   const std::function<void(const std::string&)>& store,
                                   const std::vector<std::string>& extensions, bool is_required = false);

/// Returns an option that stores a decimal number in [min, max] in `target`.
template <class Number>
CommandOption create_number_option(const std::string& name, std::string value_name, std::string help,
                                   std::optional<Number>& target, Number min, Number max) {
    return {
        name, std::move(value_name), std::move(help), [=, &target](const std::string& text) {
            target = parse_in_range<Number>(text, min, max);
            if (target) return;
            throw UsageError(std::format("{} cannot be '{}'. Give {} from {} to {}.", name, text,
                                         std::is_integral_v<Number> ? "an integer" : "a number", min, max));
        }};
}

/// Parses two integers in [min, max], such as "6x2".
std::optional<glm::ivec2> parse_dimensions(std::string_view text, int min, int max);

}  // namespace bulkkot
