#pragma once

#include <span>

#include "bulkkot/runtime/game.hpp"
#include "runtime/loop.hpp"

namespace bulkkot {

/// Owns the running scenes of a game and at most one document. One is active; the others are suspended.
class SceneManager {
public:
    struct RunningScene {
        SceneEntry entry;
        Loop loop;
        std::string seed;
    };

    /// Opens every scene, so that an invalid file parameter is reported at start-up.
    SceneManager(Game& game, const PlayOptions& options, bool interactive);
    SceneManager(const SceneManager&) = delete;
    SceneManager& operator=(const SceneManager&) = delete;

    [[nodiscard]] Game& get_game() const { return *game_; }
    /// Returns the game's scenes, followed by the document.
    [[nodiscard]] std::span<const RunningScene> get_scenes() const { return running_; }
    [[nodiscard]] std::size_t get_active_index() const { return active_index_; }
    [[nodiscard]] const SceneEntry& get_entry() const { return running_[active_index_].entry; }
    [[nodiscard]] const std::string& get_seed() const { return running_[active_index_].seed; }
    Assets& get_assets() { return assets_; }
    Loop& get_loop() { return running_[active_index_].loop; }
    /// Returns null if no document is open.
    [[nodiscard]] Scene* get_document() const;

    /// Does nothing if `scene` is out of range or the active document shares the game's state.
    void activate(std::size_t scene);
    /// Replaces the open document and activates it. If this throws Error, nothing changes.
    void open_document(const SceneEntry& entry);
    /// Restarts the active scene from time 0.
    void restart(std::string seed);
    /// Runs `change` and notifies the scenes. If either throws, the parameters are restored.
    void change_parameters(const std::function<void(Parameters&)>& change);

    FrameResult run_frame(const FrameOptions& options, const FrameSink& submit) {
        return get_loop().run_frame(options, assets_, submit);
    }
    CommandList draw(float pixel_ratio = 1) { return get_loop().draw(assets_, pixel_ratio); }

private:
    RunningScene open(const SceneEntry& entry, std::optional<std::string> seed, glm::vec2 size,
                      bool is_active = true);
    void notify_scenes();

    Game* game_;
    bool interactive_;
    std::optional<std::string> fixed_seed_;
    Assets assets_;
    std::vector<RunningScene> running_;
    std::size_t active_index_;
};

}  // namespace bulkkot
