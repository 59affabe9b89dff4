#pragma once

#include "bulkkot/canvas/canvas.hpp"
#include "bulkkot/render/draw_stats.hpp"

namespace bulkkot {

class Renderer;

/// Draws in a program that has its own window and main loop. Each call restores the OpenGL state, but clears
/// any pending OpenGL error. Destroy it before the context, and likewise every picture, sprite and render
/// target that it has drawn. glClipControl must have its default origin.
class GuestRenderer {
public:
    /// A generic OpenGL function pointer.
    using OpenGlFunction = void (*)();

    /// `load_function` is `glfwGetProcAddress` or an equivalent. Throws Error if no context is current, or if
    /// its version is below 3.3.
    explicit GuestRenderer(OpenGlFunction (*load_function)(const char*));
    /// Takes over the OpenGL objects and the atlas.
    GuestRenderer(GuestRenderer&& other) noexcept;
    /// Takes over the OpenGL objects and the atlas.
    GuestRenderer& operator=(GuestRenderer&& other) noexcept;
    ~GuestRenderer();

    /// The atlas for pictures and sprites.
    Atlas& atlas() { return assets_.atlas; }

    /// Draws over the bottom left `view.size * view.pixel_ratio` pixels of the bound framebuffer.
    DrawStats draw(const View& view, const std::function<void(Canvas&)>& draw_contents);
    /// Advances `particles` to `time` and draws them. `size` is in pixels.
    DrawStats draw(ParticleSystem& particles, Duration time, glm::ivec2 size);

private:
    std::unique_ptr<Renderer> renderer_;
    Assets assets_;
};

}  // namespace bulkkot
