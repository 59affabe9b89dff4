#include "gl/object.hpp"

#include <bulkkot/opengl.hpp>

namespace bulkkot::gl {
namespace {

GLuint generate_object(PFNGLGENBUFFERSPROC function) {
    GLuint name = 0;
    function(1, &name);
    return name;
}

}  // namespace

unsigned create_object(ObjectKind kind) {
    switch (kind) {
        case ObjectKind::buffer: return generate_object(glGenBuffers);
        case ObjectKind::texture: return generate_object(glGenTextures);
        case ObjectKind::sampler: return generate_object(glGenSamplers);
        case ObjectKind::framebuffer: return generate_object(glGenFramebuffers);
        case ObjectKind::vertex_array: return generate_object(glGenVertexArrays);
        case ObjectKind::query: return generate_object(glGenQueries);
        case ObjectKind::vertex_shader: return glCreateShader(GL_VERTEX_SHADER);
        case ObjectKind::fragment_shader: return glCreateShader(GL_FRAGMENT_SHADER);
        case ObjectKind::compute_shader: return glCreateShader(GL_COMPUTE_SHADER);
        case ObjectKind::program: return glCreateProgram();
    }
    return 0;
}

void destroy_object(ObjectKind kind, unsigned name) {
    if (GLAD_GL_VERSION_3_3 == 0) return;
    switch (kind) {
        case ObjectKind::buffer: return glDeleteBuffers(1, &name);
        case ObjectKind::texture: return glDeleteTextures(1, &name);
        case ObjectKind::sampler: return glDeleteSamplers(1, &name);
        case ObjectKind::framebuffer: return glDeleteFramebuffers(1, &name);
        case ObjectKind::vertex_array: return glDeleteVertexArrays(1, &name);
        case ObjectKind::query: return glDeleteQueries(1, &name);
        case ObjectKind::vertex_shader:
        case ObjectKind::fragment_shader:
        case ObjectKind::compute_shader: return glDeleteShader(name);
        case ObjectKind::program: return glDeleteProgram(name);
    }
}

}  // namespace bulkkot::gl
