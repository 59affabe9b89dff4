#pragma once

#include <string>
#include <vector>

#include "gl/storage.hpp"

// The vertex attributes and the GLSL of EmissionRecord, derived from BULKKOT_EMISSION_FIELDS.
namespace bulkkot {

std::vector<gl::Attribute> get_emission_attributes();

/// emission.glsl: the struct `Emission`, whose std430 layout is that of EmissionRecord.
std::string format_emission_struct();

/// emission_attributes.glsl: the vertex attributes, and `get_instance_emission()`, which unpacks them.
std::string format_emission_attributes();

}  // namespace bulkkot
