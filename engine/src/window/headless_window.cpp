#include "gl/headless_context.hpp"
#include "window/window.hpp"

namespace bulkkot {

// Windows and macOS have no EGL, but always have a desktop for a window that is never shown.
HeadlessContext::HeadlessContext() {
    const auto window = std::make_shared<Window>("", glm::ivec2(16));
    device_ = window->get_device();
    native_handle_ = window;
}

}  // namespace bulkkot
