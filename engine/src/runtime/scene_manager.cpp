#include "runtime/scene_manager.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/random.hpp"

namespace bulkkot {

SceneManager::SceneManager(Game& game, const PlayOptions& options, bool interactive)
    : game_(&game),
      interactive_(interactive),
      fixed_seed_(options.seed),
      active_index_(find_scene(game, options.scene).value_or(0)) {
    for (const SceneEntry& scene : game.scenes) {
        try {
            const bool is_active = find_scene(game, options.scene) == running_.size();
            running_.push_back(open(scene, fixed_seed_, options.size, is_active));
        } catch (const Error& error) {
            if (!options.settings) throw;
            throw Error(std::format("{} The settings came from {}; edit that, or override them with --set.",
                                    error.what(), options.settings->string()));
        }
    }
    if (!find_scene(game, options.scene)) open_document(game.open_file(options.scene));
}

SceneManager::RunningScene SceneManager::open(const SceneEntry& entry, std::optional<std::string> seed,
                                              glm::vec2 size, bool is_active) {
    if (!seed) seed = generate_seed();
    Loop loop(entry.open({*seed, size, assets_.atlas, interactive_, is_active && !interactive_}), size);
    // A document's edits are not recorded, so it cannot be replayed.
    const auto is_same_scene = [&](const SceneEntry& scene) {
        return scene.name == entry.name && scene.title == entry.title;
    };
    if (interactive_ && std::ranges::any_of(game_->scenes, is_same_scene))
        loop.replay_writer.emplace(game_->title, entry.name, *seed, size, game_->parameters);
    return {entry, std::move(loop), std::move(*seed)};
}

Scene* SceneManager::get_document() const {
    return running_.size() > game_->scenes.size() ? &running_.back().loop.get_scene() : nullptr;
}

void SceneManager::open_document(const SceneEntry& entry) {
    RunningScene opened = open(entry, entry.seed ? entry.seed : fixed_seed_, get_loop().get_size());
    if (get_document() != nullptr) running_.pop_back();
    active_index_ = running_.size();
    running_.push_back(std::move(opened));
}

void SceneManager::activate(std::size_t scene) {
    if (scene >= running_.size() || get_entry().shares_game_state) return;
    running_[scene].loop.resize(get_loop().get_size());
    active_index_ = scene;
}

void SceneManager::restart(std::string seed) {
    running_[active_index_] = open(get_entry(), std::move(seed), get_loop().get_size());
}

void SceneManager::change_parameters(const std::function<void(Parameters&)>& change) {
    const Parameters::Snapshot snapshot = game_->parameters.create_snapshot();
    try {
        change(game_->parameters);
        notify_scenes();
    } catch (const std::exception&) {
        game_->parameters.restore(snapshot);
        notify_scenes();
        throw;
    }
    for (RunningScene& running : running_) {
        if (running.loop.replay_writer) running.loop.replay_writer->record_settings(game_->parameters);
    }
}

void SceneManager::notify_scenes() {
    for (const RunningScene& running : running_) running.loop.get_scene().on_parameters_changed();
}

}  // namespace bulkkot
