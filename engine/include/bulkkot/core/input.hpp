#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace bulkkot {

/// A physical key, named after the US layout, or a mouse or gamepad button. Replay files store these values.
enum class Key : std::int16_t {  // NOLINT(readability-enum-initial-value): they are GLFW's, with its gaps.
    mouse_right = 1,
    mouse_middle,
    space = 32,
    apostrophe = 39,
    comma = 44,
    minus,
    period,
    slash,
    digit_0,
    digit_1,
    digit_2,
    digit_3,
    digit_4,
    digit_5,
    digit_6,
    digit_7,
    digit_8,
    digit_9,
    semicolon = 59,
    equal = 61,
    a = 65,
    b,
    c,
    d,
    e,
    f,
    g,
    h,
    i,
    j,
    k,
    l,
    m,
    n,
    o,
    p,
    q,
    r,
    s,
    t,
    u,
    v,
    w,
    x,
    y,
    z,
    left_bracket,
    backslash,
    right_bracket,
    grave = 96,
    escape = 256,
    enter,
    tab,
    backspace,
    insert,
    forward_delete,
    right,
    left,
    down,
    up,
    page_up,
    page_down,
    home,
    end,
    f1 = 290,
    f2,
    f3,
    f4,
    f5,
    f6,
    f7,
    f8,
    f9,
    f10,
    f11,
    f12,
    left_shift = 340,
    left_control,
    left_alt,
    right_shift = 344,
    right_control,
    right_alt,
    pad_a = 400,
    pad_b,
    pad_x,
    pad_y,
    pad_left_bumper,
    pad_right_bumper,
    pad_back,
    pad_start,
    pad_guide,
    pad_left_stick,
    pad_right_stick,
    pad_up,
    pad_right,
    pad_down,
    pad_left,
};
// clang-format on

/// The axes of the first gamepad; all 0 if none is connected.
struct Sticks {
    glm::vec2 left{};      ///< The left stick. Its length is at most 1, and +y is down.
    glm::vec2 right{};     ///< The right stick.
    glm::vec2 triggers{};  ///< The left (x) and right (y) triggers, from 0 to 1.

    bool operator==(const Sticks&) const = default;  ///< Compares all members.
};

/// The player's input during one tick, excluding events that the overlay consumed.
struct Input {
    /// Pointer position, interpolated over the ticks of a frame; `std::nullopt` outside the scene.
    std::optional<glm::vec2> pointer{};
    /// Positions of left-button presses. Each is delivered to exactly one tick.
    std::vector<glm::vec2> clicks{};
    bool held = false;  ///< Whether the left button was pressed over the scene and is still down.
    /// Positions of left-button releases, which may be outside the scene.
    std::vector<glm::vec2> releases{};
    float scroll = 0;            ///< Mouse wheel steps; positive is away from the user.
    std::vector<Key> keys{};     ///< Keys that are down.
    std::vector<Key> presses{};  ///< Key presses. Each is delivered to exactly one tick.
    Sticks sticks{};             ///< The gamepad axes.

    /// Returns true in exactly one tick for each press of `key`, with no auto-repeat.
    [[nodiscard]] bool pressed(Key key) const;
    /// Returns true while `key` is down, and for at least one tick for each press.
    [[nodiscard]] bool down(Key key) const;
    /// Returns the combined direction of the arrow keys, WASD, the D-pad and the left stick. Its length is at
    /// most 1, and +y is down.
    [[nodiscard]] glm::vec2 arrows() const;
    /// Returns the input of the next tick if no event arrives: the held state without clicks, presses or
    /// scrolling.
    [[nodiscard]] Input get_held_state() const {
        return {.pointer = pointer, .held = held, .keys = keys, .sticks = sticks};
    }

    bool operator==(const Input&) const = default;  ///< Compares all members.
};

}  // namespace bulkkot
