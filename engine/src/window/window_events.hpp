#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <filesystem>
#include <variant>

#include "bulkkot/core/input.hpp"

// Window events, with GLFW's key codes and screen coordinates.

namespace bulkkot {

struct KeyEvent {
    int key;
    int scancode;
    int action;
    int modifiers;
};

struct CharacterEvent {
    unsigned codepoint;
};

struct PointerEvent {
    glm::vec2 position;
};

struct HoverEvent {
    bool inside;
};

/// Its position is that of the last PointerEvent.
struct ButtonEvent {
    int button;
    int action;
};

struct ScrollEvent {
    glm::vec2 offset;
};

struct DropEvent {
    std::filesystem::path file;
};

/// The user has asked to close the window, which stays open until `Window::close`.
struct CloseEvent {};

/// The window has been uncovered or resized, and needs drawing.
struct RefreshEvent {};

/// The mouse state after the events processed so far.
struct MouseState {
    glm::vec2 position{};
    bool inside = false;
    bool left_down = false;
};

/// Gamepad state. GLFW has no gamepad events, so it is polled once per frame.
struct Gamepad {
    /// `axes` is in GLFW's order: x and y of each stick, then the triggers, all in [-1, 1].
    static Sticks convert_axes(const std::array<float, 6>& axes);

    std::array<bool, 15> buttons{};
    Sticks sticks{};
};

using WindowEvent = std::variant<KeyEvent, CharacterEvent, PointerEvent, HoverEvent, ButtonEvent, ScrollEvent,
                                 DropEvent, CloseEvent, RefreshEvent>;

}  // namespace bulkkot
