#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "bulkkot/core/timeline.hpp"
#include "bulkkot/runtime/scene.hpp"
#include "bulkkot/ui/modal_dialog.hpp"
#include "bulkkot/ui/property_editor.hpp"
#include "bulkkot/ui/toast.hpp"

namespace bulkkot {

/// A letter key pressed with Ctrl.
struct Shortcut {
    char letter;  ///< In lower case.
    bool shift;   ///< Whether Shift was down too.
};

/// A request to change parameters and then activate a scene.
struct SceneSwitch {
    std::string scene;                        ///< Name of the scene.
    std::function<void(Parameters&)> change;  ///< If it throws, the parameters are restored.
};

/// A request to render an image off screen and save it as a PNG.
struct ImageExport {
    std::filesystem::path file;         ///< Output path.
    glm::ivec2 size;                    ///< Size in pixels.
    std::function<void(Canvas&)> draw;  ///< Draws the image.
    std::function<void()> on_saved;     ///< Called after the file is written.
};

/// The overlay's services for a scene with its own widgets. It exists as long as the window.
struct UiContext {
    PropertyEditor fields{};  ///< Text fields and property widgets.
    Toast toast{};            ///< Messages and errors.
    ModalDialog dialog{};     ///< Confirmations.
    Playback playback{};      ///< Pause state and time scale.

    std::vector<Shortcut> shortcuts{};  ///< Shortcuts pressed in this frame.
    Duration now{};                     ///< Time of the scene, in `Scene::update_ui`.
    float scene_width = 0;              ///< Width of the scene, in screen coordinates.
    float unit = 1;                     ///< Screen coordinates per scene unit.
    bool is_overlay_visible = true;     ///< False after F1 hides the overlay.
    bool needs_redraw = false;          ///< Set it to get another frame while paused and idle.

    // Requests, which are carried out after the commands.
    std::optional<SceneEntry> document{};          ///< Set it to replace the open document.
    std::optional<SceneSwitch> scene_switch{};     ///< Set it to activate another scene.
    std::optional<std::string> new_seed{};         ///< Set it to restart the scene with this seed.
    std::optional<ImageExport> image_export{};     ///< Set it to save an image.
    std::deque<std::function<void()>> commands{};  ///< Posted commands that have not run yet.

    /// Queues a change to the game's state. Widgets post commands instead of modifying that state.
    ///
    /// Commands run in order at the tick boundary after this frame's UI pass, also while paused, so a replay
    /// records their effect with the next tick. The scene that posted a command is still alive when it runs.
    void post(std::function<void()> command) { commands.push_back(std::move(command)); }

    /// Runs the queued commands, and any that they post. An exception is shown in `toast`.
    void apply_commands() {
        for (; !commands.empty(); commands.pop_front()) toast.try_run(commands.front());
    }

    /// Runs `write`. If it `replaces` the contents of the file `name`, asks the user first.
    void confirm_and_write(const std::string& name, bool replaces, const std::function<void()>& write) {
        if (replaces)
            return dialog.open(name + " already holds something else. Replace it?", {{"Replace", write}});
        toast.try_run(write);
    }

    /// Draws the widget of a `property` that is not a game parameter, with its `default_value` as the current
    /// value. Returns the value after any edit.
    template <class Value = float>
    Value draw_slider(Property property) {
        Parameter parameter{std::move(property)};
        if (const PropertyEditor::Edit edit = fields.edit_property(parameter, parameter.value))
            toast.try_run([&] { parameter.assign(*edit); });
        return std::get<Value>(parameter.value);
    }
};

}  // namespace bulkkot
