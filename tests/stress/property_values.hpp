#pragma once

#include <functional>

#include "bulkkot/particles/emitter_properties.hpp"

namespace test {

/// Sets each component of `property` from `get_number`. Range bounds are sorted, and an enum or a bool takes
/// the number as an index. Strings and images are not changed.
void fill_property(const bulkkot::EmitterProperty& property, bulkkot::Emitter& emitter,
                   const std::function<double()>& get_number);

/// Returns the limits of `property` and zero if it is in range, or every index of an enum or a bool.
std::vector<double> get_limit_values(const bulkkot::EmitterProperty& property);

}  // namespace test
