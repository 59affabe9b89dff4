#pragma once

#include "bulkkot/render/particle_path.hpp"
#include "bulkkot/runtime/scene.hpp"

namespace bulkkot {

/// A scene with a variable item count, for measuring the largest count that sustains a frame rate.
struct ScalableWorkload {
    std::string name;                ///< Name in reports.
    std::optional<double> diameter;  ///< Size of an item in pixels, if items are particles or sprites.
    ParticlePath path;               ///< Particle path to measure.
    int first_count;                 ///< Count at which a search starts.
    int max_count;                   ///< Largest valid count.
    std::function<SceneEntry(int count)> create_scene;  ///< Returns the scene for a count.
};

/// The parameters `display.*`, which every game has.
struct DisplayParameters {
    Parameters::Group group;  ///< The group "display".

    // clang-format off
    /// Whether a buffer swap waits for the vertical blank.
    bool& vsync = group.add("vsync", true, {.help = "Synchronizes frames with the display's refresh."});
    /// Maximum frames per second, or 0.
    int& frame_cap = group.add("frame_cap", 0, {0, 1000, "/s", "Maximum frame rate, with or without vsync; 0 uses the display's rate."});
    // clang-format on
};

/// The scenes and parameters of a game. See `App::run_game`.
struct Game {
    std::string title;                ///< Window title, and the name of the game's user directories.
    Key pause_key = Key::f2;          ///< F2, or Space for a game that does not use it.
    bool starts_with_overlay = true;  ///< Whether the overlay is initially visible.
    /// False if no scene uses a render target or draws without a background. `render` then draws only the
    /// frames that it saves.
    bool may_accumulate_frames = true;
    bool is_quit_requested = false;    ///< Set it to close the window.
    Parameters parameters{};           ///< Parameters of all scenes, grouped by scene name.
    std::vector<SceneEntry> scenes{};  ///< The first is the default.
    /// Opens a file from the command line, or a dropped one, as a document. Optional; may throw Error.
    std::function<SceneEntry(const std::filesystem::path&)> open_file{};
    /// Returns the files that the scenes read with the current parameters. No output may replace them.
    std::function<std::vector<std::filesystem::path>()> get_input_files = [] {
        return std::vector<std::filesystem::path>();
    };
    std::vector<ScalableWorkload> workloads{};               ///< Measured by "Find the limit" in the overlay.
    DisplayParameters display{parameters.group("display")};  ///< Live values of `display.*`.
};

/// Start-up options, shared by the window and the headless commands.
struct PlayOptions {
    static constexpr int min_side = 16;    ///< Minimum width and height.
    static constexpr int max_side = 8192;  ///< Maximum width and height.

    std::string scene{};                     ///< Scene name or file name; empty selects the first scene.
    std::optional<std::string> seed{};       ///< If unset, each scene gets a random seed.
    glm::ivec2 size{1280, 720};              ///< Size of the window or the image.
    std::vector<std::string> assignments{};  ///< Each is "key=value"; applied after `settings`.
    std::optional<std::filesystem::path> settings{};  ///< Settings file to load.
};

/// Whether `name` has an extension or a directory part, or is an existing directory.
bool looks_like_file(std::string_view name);
/// Returns the index of the scene `name`, or `std::nullopt` for a file name. Otherwise throws UsageError with
/// the most similar scene name.
std::optional<std::size_t> find_scene(const Game& game, std::string_view name);
/// Sets the game's parameters. Throws Error for an invalid settings file, and UsageError for an invalid
/// assignment or scene name.
void apply_options(Game& game, const PlayOptions& options);
/// Throws UsageError if one of `outputs` is an input file of `document`, of a parameter or of `game`.
void require_distinct_from_inputs(const std::vector<std::filesystem::path>& outputs,
                                  const SceneEntry& document, const Game& game);

/// Whether `file` has the extension of a replay.
bool is_replay_file(const std::filesystem::path& file);
/// Returns a document that plays the replay `file` in the game that `create_game` returns. A separate game
/// leaves the user's parameters unchanged. Throws Error if the file is unreadable or from another game.
SceneEntry load_replay_scene(const std::filesystem::path& file,
                             const std::function<std::shared_ptr<Game>()>& create_game);

}  // namespace bulkkot
