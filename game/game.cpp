#include "game/game.hpp"

#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/runtime/game.hpp"
#include "game/character/character_provider.hpp"
#include "game/effect_editor/view/effect_scene.hpp"
#include "game/fireworks/show_file.hpp"
#include "game/fireworks/tuning.hpp"
#include "game/ladder/view/ladder_scene.hpp"
#include "game/sheet_viewer/view/sheet_scene.hpp"
#include "game/workloads/workloads.hpp"

namespace game {
namespace {

bool is_effect_or_show(const std::filesystem::path& file) {
    return bulkkot::get_extension(file) == ".toml" || bulkkot::is_particle_designer_file(file);
}

}  // namespace

bool is_effect_file(const std::filesystem::path& file) {
    return is_effect_or_show(file) && !is_show_file(file);
}

bool is_sheet_file(const std::filesystem::path& file) {
    return !is_effect_or_show(file) && !is_ladder_file(file) && !bulkkot::is_replay_file(file);
}

// NOLINTNEXTLINE(misc-no-recursion): a replay creates its own game, but opens no file in it.
bulkkot::Game create_game(LadderSetup ladder_setup) {
    bulkkot::Game game{.title = "Bulkkot", .pause_key = bulkkot::Key::space, .may_accumulate_frames = false};
    const FireworksTuning fireworks{game.parameters.group("fireworks")};
    const auto characters =
        std::make_shared<CharacterProvider>(WanderTuning{game.parameters.group("wander")});
    game.scenes = {create_fireworks_scene(fireworks), create_wander_scene(characters),
                   create_hide_scene(game.parameters, characters)};
    const LadderTuning ladder{game.parameters.group("ladder")};
    game.scenes.push_back(create_ladder_scene(ladder, characters, std::move(ladder_setup)));
    game.open_file = [fireworks, ladder, characters](const std::filesystem::path& file) {
        if (bulkkot::is_replay_file(file))
            return bulkkot::load_replay_scene(file,
                                              [] { return std::make_shared<bulkkot::Game>(create_game()); });
        if (is_ladder_file(file)) return create_ladder_document(ladder, characters, file);
        if (!is_effect_or_show(file)) return create_sheet_scene(file, characters);
        return is_show_file(file) ? load_show_scene(fireworks, file) : create_effect_scene(file);
    };
    game.get_input_files = [characters] { return characters->get_files(); };
    game.workloads = create_workloads("sparks", {}, {});
    return game;
}

}  // namespace game
