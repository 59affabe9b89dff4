#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bulkkot/canvas/canvas.hpp"
#include "bulkkot/core/input.hpp"
#include "bulkkot/core/profiler.hpp"
#include "bulkkot/io/parameters.hpp"

namespace bulkkot {

struct UiContext;

/// One fixed simulation step, `tick_length` (or `tick_seconds`) long.
struct Tick {
    Duration start{};              ///< Start time, relative to the start of the scene.
    glm::vec2 size{};              ///< Size of the scene.
    Input input{};                 ///< Input during this tick.
    Profiler* profiler = nullptr;  ///< Receives the zones; may be null.

    /// Returns the end time, which is the start of the next tick.
    [[nodiscard]] Duration end() const { return start + tick_length; }
    /// Returns a profiler zone called `name`, which measures the time until it is destroyed.
    [[nodiscard]] Zone zone(std::string_view name) const { return {profiler, name}; }
};

/// Changes that would be lost if a scene were closed.
struct UnsavedWork {
    std::string_view extension;                              ///< File extension, with its dot.
    std::function<void(const std::filesystem::path&)> save;  ///< Writes a file that the game can open.
    bool survives_restart = true;                            ///< False if a restart also discards them.
};

/// Game state that advances in fixed ticks, so that it does not depend on the frame rate.
class Scene {
public:
    virtual ~Scene() = default;

    /// Advances the state by one tick. Called 120 times per second.
    virtual void update(const Tick& tick) = 0;
    /// Draws the state at `canvas.time()`. Called once per frame.
    virtual void draw(Canvas& canvas) const = 0;

    /// Jumps to a time, as if every earlier tick had run without input. Returns false if it cannot.
    virtual bool seek(Duration /*time*/) { return false; }
    /// Called after a parameter changes, also while paused. Throwing Error reverts the change.
    virtual void on_parameters_changed() {}
    /// Returns a short status line that replaces the hint in the overlay, or an empty string.
    [[nodiscard]] virtual std::string get_status() const { return {}; }
    /// Returns false to disable the widget of a parameter that currently has no effect.
    [[nodiscard]] virtual bool uses_parameter(const Parameter& /*parameter*/) const { return true; }
    /// Returns true while the overlay must not reveal the seed.
    [[nodiscard]] virtual bool is_seed_hidden() const { return false; }
    /// Serializes the state that the scene's own widgets have set, so that a replay can record it.
    [[nodiscard]] virtual std::string get_setup() const { return {}; }
    /// Restores a result of `get_setup` during a replay.
    virtual void apply_setup(const std::string& /*setup*/) {}

    // Only the window calls the following.

    /// Adds Dear ImGui widgets to the overlay's panel. Change the game through `UiContext::post`.
    virtual void draw_controls(UiContext& /*ui*/) {}
    /// Like `draw_controls`, but outside the panel, and also called while the panel is hidden.
    virtual void update_ui(UiContext& /*ui*/) {}
    /// Returns true if it consumes a dropped file; otherwise the file opens as a document.
    virtual bool handle_dropped_file(const std::filesystem::path& /*file*/, UiContext& /*ui*/) {
        return false;
    }
    /// Returns what to save to a recovery file if the window closes without a dialog from `confirm_close`.
    [[nodiscard]] virtual std::optional<UnsavedWork> get_unsaved_work() const { return {}; }
    /// Called before the window quits or the document is replaced. Calls `close`, immediately or from a
    /// dialog, to allow that.
    virtual void confirm_close(UiContext& /*ui*/, const std::function<void()>& close) { close(); }
};

/// The initial conditions of a scene.
struct SceneContext {
    std::string seed;  ///< Seed for `Random`.
    glm::vec2 size;    ///< Initial size of the scene.
    Atlas& atlas;      ///< Outlives the scene.
    bool interactive;  ///< False if there is no user input, as in `render`.
    /// True in `render`, also during a replay. Frames have no deadline, so a scene must not reduce detail.
    bool is_offline = false;
};

/// The description and factory of a scene, or of a document: a scene that is opened from a file.
struct SceneEntry {
    std::string name;   ///< Name on the command line, and the group of its parameters.
    std::string title;  ///< Label of its tab.
    std::string hint;   ///< One line of instructions in the overlay.
    std::function<std::unique_ptr<Scene>(const SceneContext&)> open;  ///< Creates the scene.
    std::vector<std::filesystem::path> files{};  ///< Files that a document was read from.
    std::optional<std::string> seed{};           ///< Seed that a document stores.
    std::optional<Duration> length{};            ///< Duration of a document: the default of `render --to`.
    std::optional<glm::ivec2> size{};            ///< Size of a document: the default of `render --size`.
    /// False if its state is stored outside the scene, so that `open` would not reset it.
    bool can_restart = true;
    /// True for a document that modifies the game's own state, so that no other scene may run.
    bool shares_game_state = false;
};

}  // namespace bulkkot
