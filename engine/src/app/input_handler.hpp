#pragma once

#include "app/request_handler.hpp"
#include "ui/event_router.hpp"
#include "ui/overlay.hpp"

namespace bulkkot {

/// Converts window events into hotkey actions and into the input of the active scene.
class InputHandler {
public:
    bool is_screenshot_requested = false;

    InputHandler(OverlayState& state, Window& window, Overlay& overlay, RequestHandler& requests)
        : state_(&state), window_(&window), overlay_(&overlay), requests_(&requests) {}

    void process_events(const std::vector<WindowEvent>& window_events, const WindowMetrics& metrics);
    [[nodiscard]] const EventRouter& get_router() const { return router_; }

private:
    void handle_hotkey(const KeyEvent& press, const WindowMetrics& metrics);

    OverlayState* state_;
    Window* window_;
    Overlay* overlay_;
    RequestHandler* requests_;
    EventRouter router_;
};

}  // namespace bulkkot
