#pragma once

// The headers that most games need. They include only glm and the standard library: Dear ImGui is in
// <bulkkot/imgui.hpp>, and OpenGL in <bulkkot/opengl.hpp>.

#include "bulkkot/app/app.hpp"
#include "bulkkot/core/error.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/core/smooth.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/render/guest_renderer.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
