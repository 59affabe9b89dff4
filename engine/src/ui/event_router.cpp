#include "ui/event_router.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>

#include "bulkkot/core/strings.hpp"
#include "ui/imgui_glyph_bridge.hpp"
#include "ui/imgui_version.hpp"

namespace bulkkot {
namespace {

static_assert(static_cast<int>(Key::mouse_middle) == GLFW_MOUSE_BUTTON_MIDDLE &&
              static_cast<int>(Key::digit_9) == GLFW_KEY_9 &&
              static_cast<int>(Key::right_bracket) == GLFW_KEY_RIGHT_BRACKET &&
              static_cast<int>(Key::end) == GLFW_KEY_END &&
              static_cast<int>(Key::right_alt) == GLFW_KEY_RIGHT_ALT &&
              static_cast<int>(Key::pad_left) - static_cast<int>(Key::pad_a) ==
                  GLFW_GAMEPAD_BUTTON_DPAD_LEFT);

/// Unlike io.WantCaptureKeyboard, this is up to date in the frame after a click on a field.
bool overlay_has_keyboard() {
    return ImGui::IsAnyItemActive() || ImGui::GetTopMostPopupModal() != nullptr;
}

/// Unlike io.WantCaptureMouse, this is correct in the frame in which the pointer enters a window. An open
/// popup captures clicks anywhere.
bool is_over_overlay(glm::vec2 point) {
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    return !gui.OpenPopupStack.empty() ||
           std::ranges::any_of(gui.Windows, [point](const ImGuiWindow* window) {
               return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->Rect().Contains(ImVec2(point.x, point.y));
           });
}

/// The letter key, from GLFW_KEY_A to GLFW_KEY_Z, that the layout prints on the physical `key`, if any.
std::optional<int> find_printed_letter(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    const std::string label = to_lower(name != nullptr ? name : "");
    if (label.size() != 1 || label[0] < 'a' || label[0] > 'z') return {};
    return GLFW_KEY_A + (label[0] - 'a');
}

/// GLFW identifies a key by its position on a US keyboard, and a shortcut follows the printed letter. The
/// position counts only for a letter that the layout lacks, as in Russian or Greek.
KeyEvent map_to_printed_letter(KeyEvent event) {
    if (const std::optional<int> letter = find_printed_letter(event.key, event.scancode)) {
        event.key = *letter;
    } else if (event.key >= GLFW_KEY_A && event.key <= GLFW_KEY_Z) {
        for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; ++key) {
            if (find_printed_letter(key, 0) == event.key) event.key = GLFW_KEY_UNKNOWN;
        }
    }
    return event;
}

/// These keys enter no text, so they also work while a text field has focus.
bool works_while_typing(const KeyEvent& event) {
    return (event.key >= GLFW_KEY_F1 && event.key <= GLFW_KEY_F12) ||
           (has_control_modifier(event) && (event.key == GLFW_KEY_Q || event.key == GLFW_KEY_S));
}

}  // namespace

bool has_control_modifier(const KeyEvent& event) {
    return (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == GLFW_MOD_CONTROL;
}

GameEvents EventRouter::route_events(const Window& window, const std::vector<WindowEvent>& events,
                                     const Gamepad& gamepad) {
    pending_events_.insert(pending_events_.end(), events.begin(), events.end());
    frame_ = {window.get_handle()};
    ImGuiGlyphBridge::get_current().clear_keystrokes();
    for (; !pending_events_.empty() && !must_defer(pending_events_.front()); pending_events_.pop_front()) {
        std::visit([this](const auto& event) { this->handle_event(event); }, pending_events_.front());
    }
    for (int button = 0; const bool down : gamepad.buttons)
        set_key(static_cast<Key>(static_cast<int>(Key::pad_a) + button++), down);
    return frame_.game_events;
}

void EventRouter::set_key(Key key, bool down) {
    if (!down) {
        std::erase(keys_, key);
    } else if (std::ranges::find(keys_, key) == keys_.end()) {
        keys_.push_back(key);
        frame_.game_events.presses.push_back(key);
    }
}

bool EventRouter::must_defer(const WindowEvent& event) const {
    if (frame_.overlay_got_button) return true;
    // A slider tracks the pointer only while the button is down, so defer the release by a frame.
    const auto* button = std::get_if<ButtonEvent>(&event);
    if (button != nullptr && button->action == GLFW_RELEASE && pressed_on_overlay_ && frame_.pointer_moved)
        return true;
    // A character event directly follows its key press and belongs to the same frame.
    return frame_.overlay_got_key && !std::holds_alternative<CharacterEvent>(event);
}

void EventRouter::handle_event(const KeyEvent& event) {
    const KeyEvent printed = map_to_printed_letter(event);
    imgui_version::send_key(frame_.window, event, printed.key);
    if (event.key >= GLFW_KEY_SPACE && event.action != GLFW_REPEAT)
        set_key(static_cast<Key>(event.key), event.action == GLFW_PRESS && !overlay_has_keyboard());
    if (event.action != GLFW_PRESS) return;
    frame_.overlay_got_key = overlay_has_keyboard();
    if (!overlay_has_keyboard() || works_while_typing(printed))
        frame_.game_events.key_presses.push_back(printed);
}

void EventRouter::handle_event(const CharacterEvent& event) const {
    ImGui_ImplGlfw_CharCallback(frame_.window,
                                ImGuiGlyphBridge::get_current().encode_keystroke(event.codepoint));
}

void EventRouter::handle_event(const PointerEvent& event) {
    mouse_.position = event.position;
    frame_.pointer_moved = true;
}

void EventRouter::handle_event(const HoverEvent& event) {
    mouse_.inside = event.inside;
}

void EventRouter::handle_event(const ButtonEvent& event) {
    if (event.button != GLFW_MOUSE_BUTTON_LEFT)
        return set_key(static_cast<Key>(event.button),
                       event.action == GLFW_PRESS && !is_over_overlay(mouse_.position));
    mouse_.left_down = event.action == GLFW_PRESS;
    if (mouse_.left_down) {
        pressed_on_overlay_ = is_over_overlay(mouse_.position);
        if (!pressed_on_overlay_) frame_.game_events.clicks.push_back(mouse_.position);
    } else if (!pressed_on_overlay_) {
        frame_.game_events.releases.push_back(mouse_.position);
    }
    frame_.overlay_got_button = pressed_on_overlay_ || overlay_has_keyboard();
}

void EventRouter::handle_event(const ScrollEvent& event) {
    if (!is_over_overlay(mouse_.position)) frame_.game_events.scroll += event.offset.y;
    ImGui_ImplGlfw_ScrollCallback(frame_.window, event.offset.x, event.offset.y);
}

void EventRouter::handle_event(const DropEvent& event) {
    frame_.game_events.dropped_files.push_back(event.file);
}

void EventRouter::handle_event(const CloseEvent& /*event*/) {
    frame_.game_events.is_close_requested = true;
}

}  // namespace bulkkot
