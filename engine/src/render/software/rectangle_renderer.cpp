#include "render/software/rectangle_renderer.hpp"

#include "render/page_texture.hpp"
#include "render/software/cost_model.hpp"

namespace bulkkot::software {
namespace {

/// Samples `get_disc_weight` of shaders/common/disc.glsl, finely enough for a disc of any size.
AtlasRegion create_soft_disc() {
    constexpr int side = 128;
    const auto page = std::make_shared<AtlasPage>(glm::ivec2(2 * side));
    const PixelRect area = *page->add_image(generate_image({side, side}, [](glm::ivec2 texel) {
        const glm::vec2 radii = (glm::vec2(texel) + 0.5F) / (side / 2.0F) - 1.0F;
        return Pixel(Color(255 * std::max(1 - glm::dot(radii, radii), 0.0F) + 0.5F));
    }));
    return {page, glm::u16vec4(area.min, area.max)};
}

bool uses_rectangles(const TexturedParticleBatch& batch, const RenderContext& context) {
    // Below these, six vertices cost more than the pixels save, and an 8-bit tint would quantize dim
    // particles.
    constexpr int min_span = 9;
    constexpr float min_peak_intensity = 0.1F;
    const Emitter& emitter = batch.get_emitter();
    return context.surface.format == PixelFormat::rgba8 &&
           get_pixel_span(batch, context.pixel_ratio) >= min_span && emitter.frames == glm::ivec2(1) &&
           !has_oriented_quads(batch) && emitter.blend != Blend::multiply && batch.peak_intensity <= 1 &&
           (emitter.blend != Blend::add || batch.peak_intensity >= min_peak_intensity);
}

}  // namespace

double RectangleRenderer::estimate_cost(const TexturedParticleBatch& batch,
                                        const RenderContext& context) const {
    const ParticleCost& cost = uses_rectangles(batch, context) ? rectangle_cost
                               : supports_lockstep(context)    ? rgba8_point_cost
                                                               : float_point_cost;
    return cost.estimate(batch, std::pow(get_pixel_span(batch, context.pixel_ratio), 2), context.device);
}

std::int64_t RectangleRenderer::get_allocated_bytes() const {
    const glm::ivec2 disc = disc_.page ? disc_.page->size : glm::ivec2();
    const glm::ivec2 prefiltered = prefiltered_ ? prefiltered_->get_surface().size : glm::ivec2();
    return std::int64_t{sizeof(Pixel)} * (disc.x * disc.y + prefiltered.x * prefiltered.y);
}

InstancedRenderer::DrawSetup RectangleRenderer::prepare_batch(const SimulatedParticleBatch& simulated,
                                                              RenderContext& context) {
    if (!uses_rectangles(simulated.batch, context))
        return InstancedRenderer::prepare_batch(simulated, context);
    // llvmpipe splits a draw call after 4,095 vertices, and then no longer recognizes pairs of triangles.
    DrawSetup setup{.state = {}, .vertices_per_particle = 6, .max_instance_length = 680};
    const glm::vec4 source_rect = select_texture(simulated.batch, setup.state, context);
    const gl::Program& program = rectangle_program_.use(simulated, "", context);
    program.set_uniform("u_target_size", glm::vec2(context.surface.size));
    program.set_uniform("u_source_rect", source_rect);
    return setup;
}

// Filtering is half the cost of a pixel. So for a large batch, the texture is filtered once to four times the
// particle size, and its nearest texel is then within an eighth of a pixel.
glm::vec4 RectangleRenderer::select_texture(const TexturedParticleBatch& batch, gl::PipelineState& state,
                                            RenderContext& context) {
    constexpr int oversampling = 4;
    constexpr int texture_side = 512;
    constexpr int min_particle_count = 20 * oversampling * oversampling;
    if (!batch.texture.page && !disc_.page) disc_ = create_soft_disc();
    const auto& [page, corners] = batch.texture.page ? batch.texture : disc_;
    const PixelRect texels{{corners.x, corners.y}, {corners.z, corners.w}};
    const int side = oversampling * get_pixel_span(batch, context.pixel_ratio);
    state.texture = get_texture_name(page.get(), context.pipeline);
    state.sampler = gl::SamplerMode::linear;
    if (side > texture_side || batch.slot_count < min_particle_count)
        return glm::vec4(texels.min, texels.size()) / glm::vec4(page->size, page->size);

    if (!prefiltered_) prefiltered_.emplace(glm::ivec2(texture_side));
    blitter_.blit(texels, page->size,
                  {.framebuffer = prefiltered_->get_surface().framebuffer,
                   .viewport = {{0, 0}, {side, side}},
                   .texture = state.texture},
                  context);
    state.texture = prefiltered_->get_texture_name();
    state.sampler = gl::SamplerMode::nearest;
    // The inset keeps rounding from sampling texels of an earlier batch.
    constexpr float inset = 0.05F;
    return glm::vec4(inset, inset, glm::vec2(static_cast<float>(side) - 2 * inset)) / float{texture_side};
}

}  // namespace bulkkot::software
