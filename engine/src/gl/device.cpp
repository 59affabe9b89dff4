#include "gl/device.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <thread>

#include "bulkkot/core/error.hpp"
#include "gl/storage.hpp"

namespace bulkkot {
namespace {

std::string_view get_renderer_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool is_renderer_any_of(std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names,
                               [](std::string_view name) { return get_renderer_name().contains(name); });
}

}  // namespace

std::span<const glm::ivec2> get_opengl_versions() {
    static constexpr std::array<glm::ivec2, 2> versions{{{4, 3}, {3, 3}}};
    const char* variable = std::getenv("BULKKOT_OPENGL_VERSION");
    const std::string_view max_version = variable != nullptr ? variable : "";
    if (max_version.empty() || max_version == "4.3") return versions;
    if (max_version == "3.3") return std::span(versions).last(1);
    throw Error(
        std::format("BULKKOT_OPENGL_VERSION is \"{}\". Set it to 3.3 or 4.3, or unset it.", max_version));
}

bool is_software_renderer() {
    return is_renderer_any_of({"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"});
}

bool has_current_context(OpenGlFunction (*load_function)(const char*)) {
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(load_function("glGetString"));
    return get_string != nullptr && get_string(GL_VERSION) != nullptr;
}

Device load_opengl(OpenGlFunction (*load_function)(const char*)) {
    const int loaded = gladLoadGL(load_function);
    const glm::ivec2 version(GLAD_VERSION_MAJOR(loaded), GLAD_VERSION_MINOR(loaded));
    if (loaded < GLAD_MAKE_VERSION(3, 3))
        throw_opengl_unavailable(std::format("it has {}.{}", version.x, version.y));

    Device device{.renderer = std::string(get_renderer_name()), .version = version};
    device.is_software = is_software_renderer();
    // Some drivers return a later version than was requested.
    if (get_opengl_versions().size() == 1) device.version = get_opengl_versions().front();
    device.has_compute = loaded >= GLAD_MAKE_VERSION(4, 3) && device.version.x >= 4;
    device.has_cost_model = device.is_software || is_renderer_any_of({"NVIDIA H100", "NVIDIA H200"});

    if (device.renderer.starts_with("llvmpipe"))
        device.lockstep_core_count = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 16);

    std::array<GLfloat, 2> point_sizes{};
    glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes.data());
    // Apple's GPUs are reported to round point sizes, which would change a particle's total brightness.
    device.max_point_size = device.renderer.starts_with("Apple") ? 0 : point_sizes[1];
    GLint timer_bits = 0;
    glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timer_bits);
    device.has_timestamps = timer_bits > 0;
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    device.max_viewport_side = std::min(viewport[0], viewport[1]);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device.max_texture_side);
    glGetInteger64v(GL_MAX_TEXTURE_BUFFER_SIZE, &device.max_buffer_texels);
    device.max_buffer_vectors = device.max_buffer_texels;
    if (device.has_compute) {
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &device.max_storage_bytes);
        device.max_buffer_vectors = std::min(device.max_buffer_vectors, device.max_storage_bytes / 16);
    }
    return device;
}

void unload_opengl() {
    GLAD_GL_VERSION_3_3 = 0;
}

void throw_opengl_unavailable(std::string_view detail) {
    throw Error(std::format(
        "OpenGL 3.3 or later is needed, and this system cannot give it ({}). Update the graphics driver, or "
        "install Mesa, which draws without a GPU.",
        detail));
}

void finish_drawing() {
    glFinish();
    gl::require_no_error("drawing");
}

}  // namespace bulkkot
