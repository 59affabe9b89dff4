#pragma once

#include "bulkkot/particles/effect.hpp"

namespace bulkkot {

/// Converts the contents of the .pex or .plist file `path` to an equivalent effect. Throws Error with the
/// file, the line and the cause.
Effect import_particle_designer(std::string_view bytes, const std::filesystem::path& path);

}  // namespace bulkkot
