#include "bulkkot/core/input.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace bulkkot {

bool Input::pressed(Key key) const {
    return std::ranges::contains(presses, key);
}

bool Input::down(Key key) const {
    return pressed(key) || std::ranges::contains(keys, key);
}

glm::vec2 Input::arrows() const {
    const auto get_axis_value = [this](Key arrow, Key letter, Key pad) {
        return down(arrow) || down(letter) || down(pad) ? 1.0F : 0.0F;
    };
    const glm::vec2 sum = sticks.left + glm::vec2(get_axis_value(Key::right, Key::d, Key::pad_right) -
                                                      get_axis_value(Key::left, Key::a, Key::pad_left),
                                                  get_axis_value(Key::down, Key::s, Key::pad_down) -
                                                      get_axis_value(Key::up, Key::w, Key::pad_up));
    return sum / std::max(glm::length(sum), 1.0F);
}

}  // namespace bulkkot
