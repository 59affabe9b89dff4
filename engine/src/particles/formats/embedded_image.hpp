#pragma once

#include <string_view>

#include "bulkkot/particles/emitter.hpp"

namespace bulkkot {

/// Decodes a base64 image with optional gzip or zlib compression. Throws Error if it is corrupt or too large.
EffectImage decode_embedded_image(std::string_view base64);

}  // namespace bulkkot
