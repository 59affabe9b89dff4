#include "window/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <format>
#include <span>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "gl/debug_output.hpp"
#include "platform/system.hpp"

namespace bulkkot {
namespace {

std::string get_last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no diagnostic";
}

GLFWwindow* create_window(const std::string& title, glm::ivec2 size) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // Stay in full screen when another monitor gets the focus.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, gl::is_debug_output_requested() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    for (const glm::ivec2 version : get_opengl_versions()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.x);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.y);
        if (GLFWwindow* handle = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr))
            return handle;
    }
    throw_opengl_unavailable(get_last_glfw_error());
}

PixelRect get_window_area(GLFWwindow* handle) {
    glm::ivec2 corner{};
    glm::ivec2 size{};
    glfwGetWindowPos(handle, &corner.x, &corner.y);
    glfwGetWindowSize(handle, &size.x, &size.y);
    return {corner, corner + size};
}

std::span<GLFWmonitor*> get_monitors() {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<std::size_t>(count)};
}

/// Returns null if the monitor is unknown, as on Wayland with several monitors: it reports no window
/// position.
GLFWmonitor* find_current_monitor(GLFWwindow* handle) {
    if (GLFWmonitor* full_screen_monitor = glfwGetWindowMonitor(handle)) return full_screen_monitor;
    glfwGetError(nullptr);
    glfwGetWindowPos(handle, nullptr, nullptr);
    if (glfwGetError(nullptr) != GLFW_NO_ERROR && get_monitors().size() > 1) return nullptr;
    const glm::ivec2 center = get_window_area(handle).get_center();
    for (GLFWmonitor* monitor : get_monitors()) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode == nullptr) continue;
        glm::ivec2 corner{};
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        if (PixelRect{corner, corner + glm::ivec2(mode->width, mode->height)}.contains(center))
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_TRUE) return;
    throw Error(std::format(
        "there is no display to open a window on ({}). To draw an image without one, use `render`.",
        get_last_glfw_error()));
}

Window::Library::~Library() {
    glfwTerminate();
}

void Window::HandleDeleter::operator()(GLFWwindow* handle) const {
    unload_opengl();
    glfwDestroyWindow(handle);
}

Window::Window(const std::string& title, glm::ivec2 size) : handle_(create_window(title, size)) {
    glfwMakeContextCurrent(get_handle());
    device_ = load_opengl(glfwGetProcAddress);
    gl::enable_debug_output_if_requested();
    platform::retain_freed_memory();
    glfwSwapInterval(1);
    install_callbacks();
}

void Window::queue_event(GLFWwindow* handle, const WindowEvent& event) {
    static_cast<Window*>(glfwGetWindowUserPointer(handle))->events_.push_back(event);
}

void Window::install_callbacks() {
    glfwSetWindowUserPointer(get_handle(), this);
    glfwSetKeyCallback(get_handle(),
                       [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                           queue_event(window, KeyEvent{key, scancode, action, modifiers});
                       });
    glfwSetCharCallback(get_handle(),
                        [](GLFWwindow* window, unsigned code) { queue_event(window, CharacterEvent{code}); });
    glfwSetCursorPosCallback(get_handle(), [](GLFWwindow* window, double x, double y) {
        queue_event(window, PointerEvent{{x, y}});
    });
    glfwSetCursorEnterCallback(get_handle(), [](GLFWwindow* window, int entered) {
        queue_event(window, HoverEvent{entered == GLFW_TRUE});
    });
    glfwSetMouseButtonCallback(get_handle(),
                               [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
                                   queue_event(window, ButtonEvent{button, action});
                               });
    glfwSetScrollCallback(get_handle(), [](GLFWwindow* window, double x, double y) {
        queue_event(window, ScrollEvent{{x, y}});
    });
    glfwSetDropCallback(get_handle(), [](GLFWwindow* window, int count, const char** files) {
        // The paths are UTF-8; on Windows, a `char` path would be read in the ANSI code page.
        for (const std::string_view file : std::span(files, static_cast<std::size_t>(count)))
            queue_event(window, DropEvent{std::u8string(file.begin(), file.end())});
    });
    glfwSetWindowRefreshCallback(get_handle(),
                                 [](GLFWwindow* window) { queue_event(window, RefreshEvent{}); });
    glfwSetFramebufferSizeCallback(get_handle(),
                                   [](GLFWwindow* window, int, int) { queue_event(window, RefreshEvent{}); });
    glfwSetWindowCloseCallback(get_handle(), [](GLFWwindow* window) {
        glfwSetWindowShouldClose(window, GLFW_FALSE);
        queue_event(window, CloseEvent{});
    });
}

WindowMetrics Window::get_metrics() const {
    glm::ivec2 pixels{};
    glm::ivec2 coordinates{};
    float scale = 1;
    // On X11 each query is a round trip, and a resize between two would look like a change of scale.
    glfwGetWindowSize(get_handle(), &coordinates.x, &coordinates.y);
    for (glm::ivec2 previous(-1); previous != coordinates;) {
        previous = coordinates;
        glfwGetFramebufferSize(get_handle(), &pixels.x, &pixels.y);
        glfwGetWindowSize(get_handle(), &coordinates.x, &coordinates.y);
    }
    glfwGetWindowContentScale(get_handle(), &scale, nullptr);
    pixels = glm::max(pixels, 1);
    scale = std::clamp(scale, 0.5F, 8.0F);
    // The size may still have changed and changed back, and Dear ImGui aborts on a style scaled to zero.
    const float coordinates_per_pixel =
        std::clamp(static_cast<float>(coordinates.x) / static_cast<float>(pixels.x), 0.125F, 2.0F);
    return {pixels, scale, scale * coordinates_per_pixel};
}

int Window::get_display_rate() const {
    const GLFWmonitor* current = find_current_monitor(get_handle());
    // If the monitor is unknown, the highest rate leaves the pacing to vsync on any of them.
    int rate = 0;
    for (GLFWmonitor* monitor : get_monitors()) {
        const GLFWvidmode* mode =
            current == nullptr || monitor == current ? glfwGetVideoMode(monitor) : nullptr;
        if (mode != nullptr) rate = std::max(rate, mode->refreshRate);
    }
    return rate;
}

bool Window::is_minimized() const {
    glm::ivec2 pixels{};
    glfwGetFramebufferSize(get_handle(), &pixels.x, &pixels.y);
    return glfwGetWindowAttrib(get_handle(), GLFW_ICONIFIED) == GLFW_TRUE || pixels.x == 0 || pixels.y == 0;
}

bool Window::should_close() const {
    return glfwWindowShouldClose(get_handle()) == GLFW_TRUE;
}

void Window::show() {
    if (is_minimized()) glfwRestoreWindow(handle_.get());
    glfwShowWindow(handle_.get());
}

void Window::close() {
    glfwSetWindowShouldClose(handle_.get(), GLFW_TRUE);
}

void Window::toggle_full_screen() {
    if (const std::optional<PixelRect> area = std::exchange(windowed_area_, {})) {
        glfwSetWindowMonitor(get_handle(), nullptr, area->min.x, area->min.y, area->size().x, area->size().y,
                             GLFW_DONT_CARE);
    } else if (glfwGetWindowAttrib(get_handle(), GLFW_DECORATED) == GLFW_FALSE) {
        // The compositor chooses the size. Setting one before it replies is a fatal protocol error.
        glfwRestoreWindow(get_handle());
        glfwSetWindowAttrib(get_handle(), GLFW_DECORATED, GLFW_TRUE);
    } else if (GLFWmonitor* monitor = find_current_monitor(get_handle())) {
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode == nullptr) return;
        windowed_area_ = get_window_area(get_handle());
        glfwSetWindowMonitor(get_handle(), monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate > 0 ? mode->refreshRate : GLFW_DONT_CARE);
    } else {
        // GLFW's full screen needs a monitor. The compositor maximizes a window on the one that it is on.
        glfwSetWindowAttrib(get_handle(), GLFW_DECORATED, GLFW_FALSE);
        glfwMaximizeWindow(get_handle());
    }
    // Some drivers reset the swap interval when the monitor changes.
    glfwSwapInterval(vsync_ ? 1 : 0);
}

void Window::set_vsync(bool on) {
    if (std::exchange(vsync_, on) != on) glfwSwapInterval(on ? 1 : 0);
}

void Window::present() {
    glfwSwapBuffers(handle_.get());
}

std::vector<WindowEvent> Window::poll_events() {
    glfwPollEvents();
    return std::exchange(events_, {});
}

Sticks Gamepad::convert_axes(const std::array<float, 6>& axes) {
    // A stick at rest is rarely exactly centered.
    const auto apply_dead_zone = [](glm::vec2 raw) {
        constexpr float dead_zone = 0.2F;
        const float magnitude = glm::length(raw);
        return magnitude > dead_zone
                   ? glm::clamp(raw / magnitude * std::min((magnitude - dead_zone) / (1 - dead_zone), 1.0F),
                                -1.0F, 1.0F)
                   : glm::vec2();
    };
    // A trigger rests at -1. GLFW reports exactly 0 for an axis that the gamepad does not have.
    const auto normalize_trigger = [](float raw) { return raw == 0 ? 0 : (raw + 1) / 2; };
    return {apply_dead_zone({axes[0], axes[1]}),
            apply_dead_zone({axes[2], axes[3]}),
            {normalize_trigger(axes[4]), normalize_trigger(axes[5])}};
}

Gamepad Window::read_gamepad() {
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        GLFWgamepadstate state{};
        if (glfwGetGamepadState(joystick, &state) == GLFW_FALSE) continue;
        Gamepad found{.sticks = Gamepad::convert_axes(std::to_array(state.axes))};
        std::ranges::transform(state.buttons, found.buttons.begin(),
                               [](int action) { return action == GLFW_PRESS; });
        return found;
    }
    return {};
}

void Window::wait_for_events() {
    // The timeout covers a window manager that restores the window without an event.
    glfwWaitEventsTimeout(0.5);
}

}  // namespace bulkkot
