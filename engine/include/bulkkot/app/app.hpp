#pragma once

#include "bulkkot/app/command_line.hpp"

namespace bulkkot {

/// The options of an App.
struct AppOptions {
    /// Window title. It also names the game's directories for settings, screenshots and recordings.
    std::string title = "Game";
    glm::ivec2 size{1280, 720};       ///< Size of the scene. The overlay is added beside it.
    std::string hint{};               ///< One line of instructions at the top of the overlay.
    bool overlay = true;              ///< Whether the overlay is initially visible. F1 toggles it.
    std::string version{};            ///< Printed by `--version`.
    std::vector<Command> commands{};  ///< Additional commands and options. See `App::run_game`.
};

/// The functions of a game whose state is stored in `main`. Only `draw` is required.
struct Callbacks {
    /// Called 120 times per second. A game that changes only here is the same at every frame rate.
    std::function<void(const Tick&)> update{};
    /// Called once per frame.
    std::function<void(Canvas&)> draw{};
    /// Adds Dear ImGui widgets to the overlay's panel, below the sliders. Include <bulkkot/imgui.hpp>.
    std::function<void()> panel{};
    /// Draws the game's own Dear ImGui windows, whether or not the overlay is visible.
    std::function<void()> windows{};
};

/// A game's program: its window and overlay, and the commands `render`, `profile` and `parameters`.
///
/// Create one at the start of `main`. While it exists, an uncaught Error prints its message and exits with
/// status 1, or 2 for an invalid command line.
class App {
public:
    /// Parses the command line. For `--help` and `--version`, prints the text and exits.
    App(int argc, const char* const* argv, AppOptions options = {});
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// Declares a bool, int, float, string or path parameter, and returns its live value. It gets a widget in
    /// the overlay, the key `game.NAME` for `--set`, and an entry in the settings file. Call it before `run`.
    template <class T>
    const T& tune(std::string name, T initial, PropertyInfo info = {}) {
        static_assert(!std::is_same_v<T, double>, "App::tune takes a float: write 1.5F for 1.5.");
        return get_parameter_group().add(std::move(name), std::move(initial), std::move(info));
    }

    /// Resolves an asset path: relative to the executable if it exists there, or else to the working
    /// directory.
    [[nodiscard]] static std::filesystem::path file(const std::filesystem::path& name);
    /// Loads a sprite sheet of any supported format.
    Sprite load_sheet(const std::filesystem::path& name);
    /// Loads an image as one picture.
    Picture load_picture(const std::filesystem::path& name, const PictureOptions& options = {});
    /// Returns the atlas, for images that the game generates.
    Atlas& atlas();

    /// Creates a particle system that the App owns, and advances after each `Callbacks::update`.
    ParticleSystem& add_effect(Effect effect);
    /// Loads an effect file and passes it to `add_effect`.
    ParticleSystem& load_effect(const std::filesystem::path& name);

    /// Returns the seed for `Random`: that of `--seed` or of the replay, or else a random one.
    [[nodiscard]] const std::string& seed() const;
    /// Closes the window after this frame.
    void quit();

    /// Runs the command given on the command line, and returns the exit status. Call one `run` function once.
    int run(Callbacks callbacks);
    /// Like `run`, for a game whose state is stored in a Scene, which the overlay can restart.
    int run_scene(const std::function<std::unique_ptr<Scene>(const SceneContext&)>& open);
    /// Like `run`, for a game with several scenes, documents or commands of its own. `create_game` may edit
    /// the arguments. It returns `std::nullopt` if it has run the command itself; otherwise the built-in
    /// command runs on its result, and an added command opens the window. The Game declares its own
    /// parameters and assets, so `tune`, `add_effect` and the `load` functions do not apply, and
    /// `AppOptions::size` includes the overlay.
    int run_game(const std::function<std::optional<Game>(Arguments&)>& create_game);

private:
    struct State;

    Parameters::Group get_parameter_group();
    int run_single_scene(SceneEntry entry);
    int run_once(const std::function<void()>& action);

    std::unique_ptr<State> state_;
};

}  // namespace bulkkot
