#pragma once

#include "bulkkot/sprite/sheet.hpp"

namespace bulkkot {

/// Packs the frames on one page: unrotated, trimmed, padded and deduplicated. Throws Error if they exceed the
/// maximum image size.
Sheet repack_sheet(const Sheet& sheet);

}  // namespace bulkkot
