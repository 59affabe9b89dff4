#include "gl/debug_output.hpp"

#include <bulkkot/opengl.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "bulkkot/core/error.hpp"

namespace bulkkot::gl {
namespace {

void GLAD_API_PTR abort_on_debug_message(GLenum source, GLenum type, GLuint /*id*/, GLenum severity,
                                         GLsizei /*length*/, const GLchar* message, const void* /*data*/) {
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE) return;
    // Mesa reports a shader global as uninitialized if `main` assigns it. A compile failure throws Error
    // anyway.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    // NVIDIA reports the memory placement of each buffer at this severity.
    if (severity == GL_DEBUG_SEVERITY_LOW && type == GL_DEBUG_TYPE_OTHER) return;
    static_cast<void>(std::fprintf(stderr, "OpenGL debug message: %s\n", message));
    std::abort();
}

}  // namespace

bool is_debug_output_requested() {
    const char* value = std::getenv("BULKKOT_DEBUG_OPENGL");
    return value != nullptr && std::string_view(value).find_first_not_of('0') != std::string_view::npos;
}

void enable_debug_output_if_requested() {
    if (!is_debug_output_requested()) return;
    if (GLAD_GL_VERSION_4_3 == 0 && GLAD_GL_KHR_debug == 0)
        throw Error("this OpenGL driver has no debug output. Unset BULKKOT_DEBUG_OPENGL.");
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(abort_on_debug_message, nullptr);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
}

}  // namespace bulkkot::gl
