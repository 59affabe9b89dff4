#pragma once

#include <memory>

#include "bulkkot/render/draw_stats.hpp"
#include "bulkkot/render/particle_path.hpp"
#include "canvas/command_list.hpp"
#include "gl/device.hpp"
#include "gl/surface.hpp"

namespace bulkkot {

class GpuTimer;
struct RenderContext;
struct RenderPass;

/// Executes command lists. It must be destroyed before its OpenGL context.
class Renderer {
public:
    ParticlePath particle_path = ParticlePath::automatic;
    /// Notified at the start of each pass, unless it is null.
    GpuTimer* timer = nullptr;

    explicit Renderer(Device device);
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    [[nodiscard]] const Device& get_device() const { return device_; }
    /// Draws `list` into `surface`, and leaves its framebuffer bound. The rest of that may be cleared.
    DrawStats draw(const CommandList& list, const Surface& surface);

private:
    struct Backend;

    void execute_pass(const RenderPass& pass, const Surface& frame_surface, RenderContext& context);
    void execute_command(const DrawCommand& command, RenderContext& context);
    void begin_timed_pass(std::string_view name) const;

    Device device_;
    std::unique_ptr<Backend> backend_;
};

}  // namespace bulkkot
