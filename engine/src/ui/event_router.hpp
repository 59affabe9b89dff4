#pragma once

#include <deque>
#include <vector>

#include "window/window.hpp"

namespace bulkkot {

/// The events of one frame that the overlay did not consume.
struct GameEvents {
    /// Keys mapped through the keyboard layout, for shortcuts.
    std::vector<KeyEvent> key_presses;
    /// Physical keys, for the scene's input.
    std::vector<Key> presses;
    /// Left-button presses, in screen coordinates.
    std::vector<glm::vec2> clicks;
    std::vector<glm::vec2> releases;
    float scroll = 0;
    std::vector<std::filesystem::path> dropped_files;
    bool is_close_requested = false;
};

/// Whether Ctrl is down without Alt. Windows reports AltGr as Ctrl+Alt.
bool has_control_modifier(const KeyEvent& event);

/// Routes window events to the overlay or to the game.
///
/// Dear ImGui 1.86 samples keys and buttons once per frame, so it would miss a short tap and misread a short
/// drag. Events that it must see in separate frames are deferred.
class EventRouter {
public:
    /// Call it before Gui::begin_frame.
    GameEvents route_events(const Window& window, const std::vector<WindowEvent>& events,
                            const Gamepad& gamepad);

    [[nodiscard]] const MouseState& get_mouse() const { return mouse_; }
    /// Returns the keys that were routed to the game and are still down.
    [[nodiscard]] const std::vector<Key>& get_held_keys() const { return keys_; }
    [[nodiscard]] bool has_pending_events() const { return !pending_events_.empty(); }
    [[nodiscard]] bool is_dragging_scene() const { return mouse_.left_down && !pressed_on_overlay_; }

private:
    [[nodiscard]] bool must_defer(const WindowEvent& event) const;
    void set_key(Key key, bool down);
    void handle_event(const KeyEvent& event);
    void handle_event(const CharacterEvent& event) const;
    void handle_event(const PointerEvent& event);
    void handle_event(const HoverEvent& event);
    void handle_event(const ButtonEvent& event);
    void handle_event(const ScrollEvent& event);
    void handle_event(const DropEvent& event);
    void handle_event(const CloseEvent& event);
    static void handle_event(const RefreshEvent& /*event*/) {}

    struct Frame {
        GLFWwindow* window = nullptr;
        bool overlay_got_button = false;
        bool overlay_got_key = false;
        bool pointer_moved = false;
        GameEvents game_events{};
    };

    std::deque<WindowEvent> pending_events_;
    MouseState mouse_;
    std::vector<Key> keys_;
    bool pressed_on_overlay_ = false;
    Frame frame_;
};

}  // namespace bulkkot
