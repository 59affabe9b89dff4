#include "render/render_context.hpp"

#include <utility>

#include "gl/storage.hpp"

namespace bulkkot {

gl::PipelineState RenderContext::direct_to_surface(gl::PipelineState state) {
    if (const std::optional<Color> color = std::exchange(background, {}))
        pipeline.clear_framebuffer(surface.framebuffer, *color);
    const PixelRect bounds{{0, 0}, surface.size};
    const PixelRect visible = clip ? clip->get_intersection(bounds) : bounds;
    state.framebuffer = surface.framebuffer;
    state.scissor = {{visible.min.x, surface.size.y - visible.max.y},
                     {visible.max.x, surface.size.y - visible.min.y}};
    if (state.viewport.empty()) state.viewport = bounds;
    return state;
}

PixelRect RenderContext::get_window_area(const Rect& bounds, int alignment) const {
    if (bounds.empty()) return {};
    const auto to_pixels = [&](glm::vec2 position) {
        return glm::clamp(position * pixel_ratio, glm::vec2(0), glm::vec2(surface.size));
    };
    const Rect pixels{to_pixels(bounds.min), to_pixels(bounds.max)};
    const auto height = static_cast<float>(surface.size.y);
    const PixelRect outer{glm::floor(glm::vec2(pixels.min.x, height - pixels.max.y)),
                          glm::ceil(glm::vec2(pixels.max.x, height - pixels.min.y))};
    const PixelRect aligned{glm::max(outer.min, 0) / alignment * alignment,
                            divide_round_up(outer.max, alignment) * alignment};
    return aligned.get_intersection({{0, 0}, surface.size});
}

void RenderContext::stream_buffer(const gl::Buffer& buffer, std::span<const std::byte> bytes) {
    stats.uploaded_bytes += stream_sizes[buffer.name()] = gl::stream_buffer(buffer, bytes);
}

void RenderContext::count_draw_call(double work) {
    ++stats.draw_calls;
    unflushed_work += work;
    if (device.is_software || unflushed_work < max_work_per_submission / 2) return;
    glFlush();
    unflushed_work = 0;
}

}  // namespace bulkkot
