#pragma once

#include <functional>
#include <vector>

#include "gl/device.hpp"
#include "gl/surface.hpp"

namespace bulkkot::gl {

/// Resets the OpenGL state that the renderer relies on to its defaults. The destructor restores all state
/// that the renderer may have changed.
class ScopedGlState {
public:
    explicit ScopedGlState(const Device& device);
    ScopedGlState(const ScopedGlState&) = delete;
    ScopedGlState& operator=(const ScopedGlState&) = delete;
    ~ScopedGlState();

private:
    void save_capabilities(const Device& device);
    void save_output_state();
    void save_buffer_bindings(bool has_compute);
    void save_texture_bindings(bool has_compute);

    /// Executed in reverse order.
    std::vector<std::function<void()>> restore_actions_;
};

/// The bottom left `size` pixels of the current draw framebuffer.
Surface get_bound_surface(glm::ivec2 size);

}  // namespace bulkkot::gl
