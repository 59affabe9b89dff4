#include "app/request_handler.hpp"

#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/image/image_file.hpp"
#include "runtime/recovery.hpp"

namespace bulkkot {
namespace {

void export_image(const ImageExport& request, OverlayState& state) {
    const OffscreenSurface target(request.size);
    Canvas canvas(state.scenes.get_assets(), {request.size});
    request.draw(canvas);
    state.renderer.draw(canvas.finish(), target.get_surface());
    save_png(read_image(target.get_surface()), request.file);
    request.on_saved();
}

}  // namespace

void RequestHandler::request_quit() {
    quit_confirmation_.start();
    state_->should_commit_typing = true;
}

void RequestHandler::drop_files(std::vector<std::filesystem::path> files) {
    dropped_files_ = std::move(files);
    state_->should_commit_typing = true;
}

void RequestHandler::apply_requests() {
    UiContext& ui = state_->ui;
    SceneManager& scenes = state_->scenes;
    ui.apply_commands();
    if (!dropped_files_.empty())
        ui.toast.try_run([&] { open_dropped_files(std::exchange(dropped_files_, {})); });
    quit_confirmation_.update(*state_, *window_);
    if (const std::optional<SceneEntry> document = std::exchange(ui.document, {}))
        confirm_document(*document);
    ui.apply_commands();

    if (const std::optional<ImageExport> request = std::exchange(ui.image_export, {}))
        ui.toast.try_run([&] { export_image(*request, *state_); });
    if (const std::optional<SceneEntry> document = std::exchange(confirmed_document_, {})) {
        ui.toast.try_run([&] { scenes.open_document(*document); });
        ui.playback.paused = false;
    }
    if (const std::optional<SceneSwitch> request = std::exchange(ui.scene_switch, {})) {
        ui.toast.try_run([&] {
            scenes.change_parameters(request->change);
            scenes.activate(find_scene(scenes.get_game(), request->scene).value());
        });
    }
    // The buttons of an open dialog may refer to the scene that a restart destroys.
    if (ui.new_seed && !ui.dialog.is_open())
        ui.toast.try_run([&] { scenes.restart(*std::exchange(ui.new_seed, {})); });
}

void RequestHandler::save_recovery_files() const {
    const SceneManager& scenes = state_->scenes;
    for (std::size_t index = 0; index < scenes.get_scenes().size(); ++index) {
        if (!window_->should_close() || !quit_confirmation_.was_asked(index))
            save_recovery_file(scenes.get_game(), scenes.get_scenes()[index]);
    }
}

void RequestHandler::open_dropped_files(const std::vector<std::filesystem::path>& files) {
    UiContext& ui = state_->ui;
    const Game& game = state_->scenes.get_game();
    // The dialog's buttons refer to the open document.
    if (ui.dialog.is_open()) throw Error("Close the dialog first, and then drop the file again.");
    if (files.size() > 1)
        throw Error(std::format("{} files were dropped. Drop one file, or their directory.", files.size()));
    if (!state_->scenes.get_loop().get_scene().handle_dropped_file(files.front(), ui) && game.open_file)
        ui.document = game.open_file(files.front());
}

void RequestHandler::confirm_document(const SceneEntry& document) {
    const auto confirm = [this, document] { confirmed_document_ = document; };
    Scene* current = state_->scenes.get_document();
    if (current == nullptr) return confirm();
    current->confirm_close(state_->ui, confirm);
    if (!state_->ui.dialog.is_open()) return;
    state_->scenes.activate(state_->scenes.get_game().scenes.size());
    window_->show();
}

}  // namespace bulkkot
