#pragma once

namespace bulkkot::gl {

/// Whether BULKKOT_DEBUG_OPENGL is set, and neither empty nor 0.
bool is_debug_output_requested();

/// If requested, any debug message of the current context is printed and aborts the program within the call
/// that caused it. Performance and shader compiler messages are ignored. Throws Error if the driver has no
/// debug output.
void enable_debug_output_if_requested();

}  // namespace bulkkot::gl
