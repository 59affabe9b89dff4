#pragma once

#include "bulkkot/core/profiler.hpp"

namespace bulkkot {

/// Returns the frames in the Trace Event Format, which Perfetto and Chrome open.
std::string format_trace(const Profiler& profiler);

}  // namespace bulkkot
