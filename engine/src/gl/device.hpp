#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace bulkkot {

/// The core profile versions to request, newest first. Some drivers return exactly the requested version.
/// BULKKOT_OPENGL_VERSION=3.3 excludes 4.3. Throws Error if it is set to any other value than these two.
std::span<const glm::ivec2> get_opengl_versions();

/// The capabilities and limits of an OpenGL context.
struct Device {
    std::string renderer{};
    glm::ivec2 version{};
    /// The driver rasterizes on the CPU, so the GPU cost model does not apply.
    bool is_software = false;
    bool has_compute = false;
    /// The automatic choice of a path has costs for this renderer. On any other it always instances.
    bool has_cost_model = false;
    /// False on macOS, which has timestamp queries with 0 counter bits.
    bool has_timestamps = false;
    /// On llvmpipe, the number of concurrent work groups. Each runs on one core, where its threads execute
    /// in lockstep or sequentially. 0 on any other driver.
    int lockstep_core_count = 0;
    float max_point_size = 1;
    int max_viewport_side = 0;
    std::int64_t max_storage_bytes = 0;
    int max_texture_side = 0;
    std::int64_t max_buffer_texels = 0;
    /// The number of vec4 elements that a shader can both read from and write to one buffer.
    std::int64_t max_buffer_vectors = 0;
};

using OpenGlFunction = void (*)();

bool has_current_context(OpenGlFunction (*load_function)(const char*));
/// Whether the current context rasterizes on the CPU.
bool is_software_renderer();
/// Loads the functions of the current context. Throws Error if it is older than 3.3.
Device load_opengl(OpenGlFunction (*load_function)(const char*));

/// Call it when the context is destroyed. Objects that outlive the context, such as a game's pictures, then
/// skip their OpenGL deletion.
void unload_opengl();

/// Throws the Error for a system that cannot create an OpenGL 3.3 core context.
[[noreturn]] void throw_opengl_unavailable(std::string_view detail);

/// Blocks until all submitted commands have completed. Throws Error if OpenGL reported an error.
void finish_drawing();

}  // namespace bulkkot
