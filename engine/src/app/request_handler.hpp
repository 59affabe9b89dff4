#pragma once

#include "ui/quit_confirmation.hpp"

namespace bulkkot {

/// Applies what the UI has queued: commands, dropped files, quitting, and the requests in UiContext.
class RequestHandler {
public:
    RequestHandler(OverlayState& state, Window& window) : state_(&state), window_(&window) {}

    void request_quit();
    void drop_files(std::vector<std::filesystem::path> files);
    /// Call it between ticks and after the UI pass, so that text that was being typed counts as unsaved work.
    void apply_requests();
    /// Saves the unsaved work of every scene that did not ask the user about it before the window closed.
    void save_recovery_files() const;

private:
    void open_dropped_files(const std::vector<std::filesystem::path>& files);
    void confirm_document(const SceneEntry& document);

    OverlayState* state_;
    Window* window_;
    QuitConfirmation quit_confirmation_;
    std::vector<std::filesystem::path> dropped_files_;
    /// Opened after the commands, which may refer to the document that it replaces.
    std::optional<SceneEntry> confirmed_document_;
};

}  // namespace bulkkot
