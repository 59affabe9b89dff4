
#include <print>

#include "app/cli/commands.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {

// The output is Markdown: docs/parameters.md is generated from it.
void print_parameters(const Game& game, std::string_view program) {
    std::print(
        "# Parameters\n\nEach is a slider, a key of `--set` and a line of a settings file.\n"
        "`{} parameters` prints this list from their declarations.\n",
        program);
    std::vector<std::string> groups;
    groups.reserve(game.scenes.size() + 1);
    for (const SceneEntry& scene : game.scenes) groups.push_back(scene.name);
    groups.emplace_back("display");
    for (const std::string& group : groups) {
        std::print("\n## {}\n\n", format_title(group));
        for (const Parameter& parameter : game.parameters) {
            if (parameter.group != group) continue;
            std::println("{}", parameter.format_reference_entry(parameter.get_key() + "=" +
                                                                format_value(parameter.default_value)));
        }
    }
}

}  // namespace bulkkot
