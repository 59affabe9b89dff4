#include "render/tiled/tiled_quad_renderer.hpp"

#include <bulkkot/opengl.hpp>

#include <ranges>

#include "canvas/atlas_page.hpp"
#include "render/gpu_costs.hpp"

namespace bulkkot {

bool TiledQuadRenderer::is_preferred(const QuadGeometry& geometry, ParticlePath requested_path,
                                     const RenderContext& context) {
    if (context.clip || !TileRasterizer::supports(context.device, context.surface)) return false;
    if (requested_path != ParticlePath::automatic) return requested_path == ParticlePath::tiled;
    return context.device.has_cost_model &&
           gpu_costs::estimate_tile_pass(context) + gpu_costs::estimate_tiled(geometry, context) <
               gpu_costs::estimate_instanced(geometry, context);
}

void TiledQuadRenderer::draw_geometry(const QuadGeometry& geometry, const Material& material,
                                      RenderContext& context) {
    constexpr int group_threads = TileRasterizer::group_threads;
    const gl::Program& program =
        programs_.use(gl::format_define("GROUP_THREADS", group_threads) +
                      gl::format_define("CLAMPED", context.surface.format == PixelFormat::rgba8));
    program.set_uniform("u_pixel_ratio", context.pixel_ratio);
    if (material.texture) program.set_uniform("u_page_size", glm::vec2(material.texture->size));

    rasterizer_->begin_pass({.primitive_count = std::ssize(geometry.quads),
                             .area = {{0, 0}, context.surface.size},
                             .page = material.texture.get(),
                             .filter = material.filter,
                             .dithers = false},
                            context);
    const double pixels_per_quad = geometry.get_mean_pixels(context.surface.size, context.pixel_ratio);
    for (const std::span<const Quad> quads :
         geometry.quads | std::views::chunk(TileRasterizer::get_max_primitive_count(pixels_per_quad))) {
        const auto count = static_cast<int>(quads.size());
        rasterizer_->reserve_primitives(program, count, pixels_per_quad, context);
        context.stream_buffer(quads_, std::as_bytes(quads));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, quads_.name());
        program.set_uniform("u_quad_count", count);
        glDispatchCompute(static_cast<GLuint>(divide_round_up(count, group_threads)), 1, 1);
        context.count_draw_call(count);
    }
    rasterizer_->end_pass(context);
    context.stats.tiled_sprites += std::ssize(geometry.quads);
}

}  // namespace bulkkot
