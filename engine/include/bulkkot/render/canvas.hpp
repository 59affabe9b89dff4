#pragma once

// The include path that the manual of version 0.1 gives for Canvas.

#include "bulkkot/canvas/canvas.hpp"
