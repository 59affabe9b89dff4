#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bulkkot/core/geometry.hpp"
#include "gl/device.hpp"
#include "window/window_events.hpp"

struct GLFWwindow;

namespace bulkkot {

/// A window has three coordinate systems: pixels, GLFW's screen coordinates, and units, which keep their
/// apparent size on a HiDPI display.
struct WindowMetrics {
    glm::ivec2 pixels;
    float pixels_per_unit;
    float coordinates_per_unit;

    /// In units.
    [[nodiscard]] float get_width() const { return static_cast<float>(pixels.x) / pixels_per_unit; }
};

/// A window with a current OpenGL context. It is hidden until `show`.
class Window {
public:
    /// `size` is in units. Throws Error if there is no display, or no OpenGL 3.3.
    Window(const std::string& title, glm::ivec2 size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] GLFWwindow* get_handle() const { return handle_.get(); }
    [[nodiscard]] const Device& get_device() const { return device_; }
    [[nodiscard]] WindowMetrics get_metrics() const;
    /// Returns the refresh rate in Hz of the monitor under the window's center, or 0 if it is not reported.
    /// If that monitor is unknown, returns the highest rate of all monitors.
    [[nodiscard]] int get_display_rate() const;
    [[nodiscard]] bool is_minimized() const;
    [[nodiscard]] bool should_close() const;

    /// Also restores a minimized window.
    void show();
    void close();
    void toggle_full_screen();
    void set_vsync(bool on);
    void present();

    /// Returns the events since the last call.
    std::vector<WindowEvent> poll_events();
    /// Returns the state of the first connected gamepad.
    static Gamepad read_gamepad();
    /// Blocks until an event arrives, with a timeout of 0.5 s.
    static void wait_for_events();

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };
    struct HandleDeleter {
        void operator()(GLFWwindow* handle) const;
    };

    void install_callbacks();
    static void queue_event(GLFWwindow* handle, const WindowEvent& event);

    Library library_;
    std::unique_ptr<GLFWwindow, HandleDeleter> handle_;
    Device device_;
    std::vector<WindowEvent> events_;
    /// The area to restore; set only in full screen.
    std::optional<PixelRect> windowed_area_;
    bool vsync_ = true;
};

}  // namespace bulkkot
