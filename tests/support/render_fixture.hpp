#pragma once

#include "bulkkot/canvas/canvas.hpp"
#include "gl/headless_context.hpp"
#include "render/renderer.hpp"

namespace test {

/// An OpenGL context, a target and a renderer. The constructor throws if OpenGL is unavailable.
struct RenderFixture {
    explicit RenderFixture(glm::ivec2 size, bulkkot::PixelFormat precision = bulkkot::PixelFormat::rgba8)
        : target(size, precision) {}

    bulkkot::DrawStats draw(const auto& draw_scene, bulkkot::Duration time = {}, float pixel_ratio = 1) {
        bulkkot::Canvas canvas(assets,
                               {glm::vec2(target.get_surface().size) / pixel_ratio, pixel_ratio, time});
        draw_scene(canvas);
        return renderer.draw(canvas.finish(), target.get_surface());
    }

    /// Replaces the renderer with one that selects the paths of a hardware GPU, on any driver.
    void use_hardware_paths() {
        bulkkot::Device device = context.get_device();
        device.is_software = false;
        device.has_cost_model = false;
        device.lockstep_core_count = 0;
        renderer = bulkkot::Renderer(device);
    }

    [[nodiscard]] bulkkot::Image read_pixels() const { return read_image(target.get_surface()); }

    bulkkot::HeadlessContext context;
    bulkkot::OffscreenSurface target;
    bulkkot::Renderer renderer{context.get_device()};
    bulkkot::Assets assets;
};

}  // namespace test
