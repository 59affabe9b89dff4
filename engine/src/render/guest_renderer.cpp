#include "bulkkot/render/guest_renderer.hpp"

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "gl/scoped_gl_state.hpp"
#include "render/renderer.hpp"

namespace bulkkot {
namespace {

std::unique_ptr<Renderer> create_renderer(const Device& device) {
    const gl::ScopedGlState state(device);
    return std::make_unique<Renderer>(device);
}

Device load_current_device(OpenGlFunction (*load_function)(const char*)) {
    if (load_function == nullptr || !has_current_context(load_function))
        throw Error(
            "GuestRenderer: no OpenGL context is current. Make one current first, and pass its loader.");
    return load_opengl(load_function);
}

}  // namespace

GuestRenderer::GuestRenderer(OpenGlFunction (*load_function)(const char*))
    : renderer_(create_renderer(load_current_device(load_function))) {}
GuestRenderer::GuestRenderer(GuestRenderer&& other) noexcept = default;
GuestRenderer& GuestRenderer::operator=(GuestRenderer&& other) noexcept = default;
GuestRenderer::~GuestRenderer() = default;

DrawStats GuestRenderer::draw(const View& view, const std::function<void(Canvas&)>& draw_contents) {
    const glm::vec2 pixel_size = glm::round(view.size * view.pixel_ratio);
    // A minimized window has no pixels, and its pixel ratio may be NaN.
    if (!(pixel_size.x >= 1 && pixel_size.y >= 1)) return {};
    if (const int max_side = renderer_->get_device().max_viewport_side;
        std::max(pixel_size.x, pixel_size.y) > static_cast<float>(max_side))
        throw Error(std::format(
            "GuestRenderer::draw: the view is {}x{} pixels, and this driver supports at most {} per side.",
            format_number(pixel_size.x), format_number(pixel_size.y), max_side));
    Canvas canvas(assets_, view);
    canvas.set_background({});
    draw_contents(canvas);
    const gl::ScopedGlState state(renderer_->get_device());
    return renderer_->draw(canvas.finish(), gl::get_bound_surface(pixel_size));
}

DrawStats GuestRenderer::draw(ParticleSystem& particles, Duration time, glm::ivec2 size) {
    particles.advance(time, time);
    return draw({.size = size, .time = time}, [&](Canvas& canvas) {
        if (particles.effect().bloom > 0) canvas.set_bloom(particles.effect().bloom);
        canvas.draw(particles);
    });
}

}  // namespace bulkkot
