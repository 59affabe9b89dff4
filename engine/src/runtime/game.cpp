#include "bulkkot/runtime/game.hpp"

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "io/settings.hpp"

namespace bulkkot {

bool looks_like_file(std::string_view name) {
    std::error_code ignored;
    return name.find_first_of("./") != std::string_view::npos || std::filesystem::is_directory(name, ignored);
}

std::optional<std::size_t> find_scene(const Game& game, std::string_view name) {
    if (game.scenes.empty())
        throw Error(std::format("the game {} has no scenes. Add one to Game::scenes.", game.title));
    std::vector<std::string> names;
    for (const SceneEntry& scene : game.scenes) {
        if (name.empty() || to_lower(name) == to_lower(scene.name)) return names.size();
        names.push_back(scene.name);
    }
    if (game.open_file && looks_like_file(name)) return {};
    throw UsageError(std::format("there is no scene '{}'. Did you mean {}? The scenes are {}.", name,
                                 find_closest_match(name, names), join(names, ", ")));
}

void apply_options(Game& game, const PlayOptions& options) {
    find_scene(game, options.scene);
    if (options.settings) load_settings(game.parameters, *options.settings);
    for (const std::string& assignment : options.assignments) {
        try {
            game.parameters.set(assignment);
        } catch (const Error& error) {
            throw UsageError(std::format("--set: {}", error.what()));
        }
    }
}

void require_distinct_from_inputs(const std::vector<std::filesystem::path>& outputs,
                                  const SceneEntry& document, const Game& game) {
    check_outputs_are_not_inputs(document.files, outputs, "the scene");
    for (const Parameter& parameter : game.parameters) {
        const auto* input = std::get_if<std::filesystem::path>(&parameter.value);
        if (input != nullptr && !input->empty())
            check_outputs_are_not_inputs({*input}, outputs, parameter.get_key());
    }
    check_outputs_are_not_inputs(game.get_input_files(), outputs, "the game");
}

}  // namespace bulkkot
