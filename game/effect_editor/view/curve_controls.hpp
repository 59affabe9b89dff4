#pragma once

#include "bulkkot/core/property.hpp"

// Controls for values over a particle's life. A click adds a key, a drag moves one and a double click removes
// it.

namespace game {

/// `max_value` is the upper limit of a key's value.
void edit_curve(bulkkot::Curve& curve, float max_value);
void edit_gradient(bulkkot::Gradient& gradient);

/// A swatch that opens a color picker. Returns whether `color` changed.
bool edit_color(const char* id, bulkkot::Color& color, bool with_alpha, float width);

}  // namespace game
