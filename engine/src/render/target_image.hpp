#pragma once

#include "gl/program.hpp"
#include "gl/surface.hpp"

#include <optional>

// The C++ side of shaders/common/target_image.glsl.

namespace bulkkot {

std::string format_target_image_defines(PixelFormat format);

/// `surface` must have an `image_texture`. A `background` replaces the pixels that `program` would load.
void bind_target_image(const gl::Program& program, const Surface& surface, std::optional<Color> background);

/// Call it after the dispatch. The image may next be drawn to, sampled or read, and the dispatch's storage
/// buffers overwritten.
void issue_target_image_barrier();

}  // namespace bulkkot
