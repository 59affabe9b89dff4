#include "render/quad_renderer.hpp"

#include <algorithm>

#include "gl/storage.hpp"
#include "render/page_texture.hpp"

namespace bulkkot {
namespace {

constexpr std::array<gl::Attribute, 6> quad_attributes{
    {{gl::AttributeType::floats, 2, offsetof(Quad, origin)},
     {gl::AttributeType::floats, 4, offsetof(Quad, x_axis)},
     {gl::AttributeType::shorts_as_floats, 4, offsetof(Quad, texels)},
     {gl::AttributeType::normalized_bytes, 4, offsetof(Quad, color)},
     {gl::AttributeType::floats, 1, offsetof(Quad, radius)},
     {gl::AttributeType::floats, 1, offsetof(Quad, intensity)}}};

}  // namespace

QuadRenderer::QuadRenderer()
    : vertex_array_(gl::create_instanced_vertex_array(quads_, sizeof(Quad), quad_attributes)) {}

void QuadRenderer::draw_geometry(const QuadGeometry& geometry, const Material& material,
                                 RenderContext& context) {
    const double surface_pixels = double{1} * context.surface.size.x * context.surface.size.y;
    const float ratio = context.pixel_ratio;
    for (std::span<const Quad> remaining = geometry.quads; !remaining.empty();) {
        std::size_t count = 0;
        double pixels = 0;
        while (count < remaining.size() && pixels < RenderContext::max_work_per_submission)
            pixels += std::min(surface_pixels, double{remaining[count++].get_area() * ratio * ratio});
        draw_quads(remaining.first(count), geometry.has_shapes, material, pixels, context);
        remaining = remaining.subspan(count);
    }
}

void QuadRenderer::draw_quads(std::span<const Quad> quads, bool may_have_shapes, const Material& material,
                              double pixels, RenderContext& context) {
    const bool has_shapes = may_have_shapes && !std::ranges::all_of(quads, is_textured_quad);
    const bool is_tinted = has_shapes || std::ranges::any_of(quads, [](const Quad& quad) {
                               return quad.color != Pixel(255) || quad.intensity != 1;
                           });
    const gl::Program& program =
        select_programs(has_shapes)
            .use(gl::format_define("PICTURES", std::ranges::any_of(quads, is_textured_quad)) +
                 gl::format_define("SHAPES", has_shapes) + gl::format_define("TINTED", is_tinted) +
                 gl::format_define("CLAMPED", context.surface.format == PixelFormat::rgba8));
    program.set_uniform("u_target_size", glm::vec2(context.surface.size));
    program.set_uniform("u_pixel_ratio", context.pixel_ratio);
    if (material.texture) program.set_uniform("u_page_size", glm::vec2(material.texture->size));
    context.stream_buffer(quads_, std::as_bytes(quads));
    context.prepare_draw({.blend = gl::premultiplied_blend,
                          .vertex_array = vertex_array_.name(),
                          .texture = get_texture_name(material.texture.get(), context.pipeline),
                          .sampler = get_sampler_mode(material.filter)});
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads.size()));
    context.count_draw_call(pixels);
}

}  // namespace bulkkot
