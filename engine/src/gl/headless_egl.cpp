#include "gl/headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>
#include <vector>

#include "gl/debug_output.hpp"
#include "platform/system.hpp"

namespace bulkkot {
namespace {

/// NVIDIA's driver is reached through its devices, and Mesa's through those or its surfaceless platform.
std::vector<EGLDisplay> get_candidate_displays() {
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query_devices != nullptr) query_devices(devices.size(), devices.data(), &count);

    std::vector<EGLDisplay> displays;
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    return displays;
}

bool make_context_current(EGLDisplay display) {
    // By default EGL selects window surfaces and OpenGL ES.
    constexpr std::array<EGLint, 5> config_attributes{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                                      EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint config_count = 0;
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
    if (eglChooseConfig(display, config_attributes.data(), &config, 1, &config_count) == EGL_FALSE ||
        config_count == 0)
        return false;

    for (const glm::ivec2 version : get_opengl_versions()) {
        // The profile is core by default. The flags are those of EGL_KHR_create_context, which EGL 1.4 has
        // too.
        const EGLint flags = gl::is_debug_output_requested() ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0;
        const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               version.x,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               version.y,
                                               EGL_CONTEXT_FLAGS_KHR,
                                               flags,
                                               EGL_NONE};
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
        if (context == EGL_NO_CONTEXT) continue;
        return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
    }
    return false;
}

// Terminating a display destroys its contexts.
void terminate_display(EGLDisplay display) {
    unload_opengl();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

}  // namespace

HeadlessContext::HeadlessContext() {
    bool has_driver = false;
    for (EGLDisplay display : get_candidate_displays()) {
        native_handle_.reset();
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
        native_handle_.reset(display, terminate_display);
        has_driver = true;
        if (make_context_current(display)) {
            device_ = load_opengl(eglGetProcAddress);
            gl::enable_debug_output_if_requested();
            platform::retain_freed_memory();
            return;
        }
    }
    throw_opengl_unavailable(has_driver ? "its driver is too old" : "EGL found no driver");
}

}  // namespace bulkkot
