#pragma once

// OpenGL 4.3 core, once App::run or a GuestRenderer has loaded it. Include it before <GLFW/glfw3.h>.
// Its symbols have names of their own, so a program may also link another loader.

#include <bulkkot_glad/gl.h>
