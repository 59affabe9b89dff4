#include "bulkkot/app/app.hpp"

#include <cstdlib>
#include <print>
#include <utility>

#include "app/callback_scene.hpp"
#include "app/cli/commands.hpp"
#include "app/exit_status.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "platform/system.hpp"
#include "runtime/replay.hpp"
#include "tools/profiling/frame_benchmark.hpp"
#include "ui/overlay.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr const char* scene_name = "game";

void validate_options(const AppOptions& options) {
    if (options.title.find_first_not_of(". ") == std::string::npos ||
        options.title.find_first_of("/\\") != std::string::npos)
        throw Error(std::format(
            "App: the title '{}' is not a valid directory name. Give one with letters, and no slash.",
            options.title));
    if (glm::clamp(options.size, PlayOptions::min_side, PlayOptions::max_side) != options.size)
        throw Error(std::format("App: the size is {}x{}, and each side must be from {} to {}.",
                                options.size.x, options.size.y, PlayOptions::min_side,
                                PlayOptions::max_side));
}

std::string resolve_seed(const Arguments& arguments) {
    const PlayOptions& play = arguments.play;
    // `profile` uses a fixed seed, so that two runs are comparable.
    if (play.scene.empty())
        return play.seed.value_or(arguments.command == "profile" ? BenchmarkOptions().seed : generate_seed());
    if (!is_replay_file(play.scene))
        throw UsageError(std::format("'{}' is neither a command nor a replay. See `{} --help`.", play.scene,
                                     get_program_name()));
    if (play.seed) throw UsageError(std::format("{} stores its own seed. Omit --seed.", play.scene));
    return load_replay(play.scene).seed;
}

}  // namespace

struct App::State {
    AppOptions options;
    std::terminate_handler previous_handler = std::set_terminate(report_uncaught_error);
    std::shared_ptr<Game> game = std::make_shared<Game>();
    Arguments arguments{};
    std::string seed{};
    Atlas atlas{};
    std::deque<ParticleSystem> effects{};
    std::vector<fs::path> input_files{};
    bool has_run = false;
};

App::App(int argc, const char* const* argv, AppOptions options) : state_(std::make_unique<State>()) {
    validate_options(options);
    state_->game->title = options.title;
    state_->game->starts_with_overlay = options.overlay;
    // Exit before the game loads assets, which might fail.
    if (const auto text = parse_arguments(argc, argv, options, state_->arguments))
        std::exit(run_and_report_errors([&] { std::print("{}", *text); }));
    state_->seed = resolve_seed(state_->arguments);
    state_->options = std::move(options);
}

App::~App() {
    // An exception that propagates out of `main` still needs the handler.
    if (std::uncaught_exceptions() == 0) std::set_terminate(state_->previous_handler);
}

Parameters::Group App::get_parameter_group() {
    if (state_->has_run) throw Error("App::tune: the game is already running. Call it before App::run.");
    return state_->game->parameters.group(scene_name);
}

fs::path App::file(const fs::path& name) {
    const fs::path bundled_path = platform::get_executable_path().parent_path() / name;
    std::error_code ignored;
    return exists(bundled_path, ignored) ? bundled_path : name;
}

Sprite App::load_sheet(const fs::path& name) {
    Sheet sheet = bulkkot::load_sheet(file(name));
    state_->input_files.append_range(sheet.files);
    return {std::move(sheet), state_->atlas};
}

Picture App::load_picture(const fs::path& name, const PictureOptions& options) {
    const Image image = load_image(state_->input_files.emplace_back(file(name)));
    PictureOptions resolved = options;
    if (!resolved.filter && is_pixel_art(image)) resolved.filter = Filter::nearest;
    return state_->atlas.add(image, resolved);
}

Atlas& App::atlas() {
    return state_->atlas;
}

ParticleSystem& App::add_effect(Effect effect) {
    state_->input_files.append_range(list_image_files(effect));
    return state_->effects.emplace_back(std::move(effect));
}

ParticleSystem& App::load_effect(const fs::path& name) {
    return add_effect(bulkkot::load_effect(file(name)));
}

const std::string& App::seed() const {
    return state_->seed;
}

void App::quit() {
    state_->game->is_quit_requested = true;
}

int App::run(Callbacks callbacks) {
    if (!callbacks.draw) throw Error("App::run: there is nothing to draw. Give Callbacks::draw.");
    const auto open = [&](const SceneContext&) {
        return std::make_unique<CallbackScene>(callbacks, state_->effects);
    };
    return run_single_scene({.name = scene_name,
                             .title = state_->options.title,
                             .hint = state_->options.hint,
                             .open = open,
                             .can_restart = false});
}

int App::run_scene(const std::function<std::unique_ptr<Scene>(const SceneContext&)>& open) {
    if (!state_->effects.empty())
        throw Error(
            "App::run_scene: the effects of App::add_effect would not restart with the scene. Keep each "
            "ParticleSystem in the scene.");
    return run_single_scene({scene_name, state_->options.title, state_->options.hint, open});
}

int App::run_game(const std::function<std::optional<Game>(Arguments&)>& create_game) {
    return run_once([&] {
        std::optional<Game> game = create_game(state_->arguments);
        if (!game) return;
        state_->game = std::make_shared<Game>(std::move(*game));
        run_command(*state_->game, state_->arguments);
    });
}

int App::run_single_scene(SceneEntry entry) {
    return run_once([&] {
        Game& game = *state_->game;
        PlayOptions& play = state_->arguments.play;
        if (play.scene.empty()) play.seed = state_->seed;
        if (state_->arguments.command.empty() && game.starts_with_overlay)
            play.size.x += Overlay::panel_width;
        // A replay modifies the game's parameters and the variables of `main`, so it can be opened only once.
        game.open_file = [this, may_open = !play.scene.empty(),
                          can_restart = entry.can_restart](const fs::path& file) mutable {
            if (!std::exchange(may_open, false))
                throw Error(std::format("{}: this game opens only a replay, and only from its command line.",
                                        file.string()));
            SceneEntry replay = load_replay_scene(file, [this] { return state_->game; });
            replay.can_restart = can_restart;
            replay.shares_game_state = true;
            return replay;
        };
        game.scenes = {std::move(entry)};
        game.get_input_files = [this] { return state_->input_files; };
        run_command(game, state_->arguments);
    });
}

int App::run_once(const std::function<void()>& action) {
    if (std::exchange(state_->has_run, true))
        throw Error("App::run: the game has already run. Call it once.");
    return run_and_report_errors(action);
}

}  // namespace bulkkot
