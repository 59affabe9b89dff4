#include "render/particles/instanced_renderer.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>

#include "render/gpu_costs.hpp"
#include "render/page_texture.hpp"

namespace bulkkot {
namespace {

GLenum to_gl_factor(BlendFactor factor) {
    constexpr std::array<GLenum, 8> factors{GL_ZERO,      GL_ONE,
                                            GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                            GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                            GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};
    return factors[static_cast<std::size_t>(factor)];
}

std::pair<GLenum, GLenum> get_color_factors(const Emitter& emitter) {
    switch (emitter.blend) {
        case Blend::alpha: return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
        case Blend::screen: return {GL_ONE, GL_ONE_MINUS_SRC_COLOR};
        case Blend::multiply: return {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA};
        case Blend::custom: return {to_gl_factor(emitter.source_factor), to_gl_factor(emitter.target_factor)};
        default: return {GL_ONE, GL_ONE};
    }
}

/// Where the target is transparent there is nothing to multiply, so the particle's own color shows. A host's
/// framebuffer may have any alpha, and counts as opaque.
bool multiplies_by_coverage(const Emitter& emitter, const Surface& surface) {
    return emitter.blend == Blend::multiply && !surface.is_external;
}

/// The target's alpha is its coverage. An additive blend leaves it unchanged, and an erasing blend lowers it.
std::pair<GLenum, GLenum> get_alpha_factors(const Emitter& emitter) {
    const auto [source, target] = get_color_factors(emitter);
    if (source == GL_ZERO && target != GL_ONE) return {GL_ZERO, target};
    const bool occludes =
        emitter.blend == Blend::subtract || (target != GL_ONE && target != GL_ONE_MINUS_SRC_COLOR);
    return occludes ? std::pair(GL_ONE, GL_ONE_MINUS_SRC_ALPHA) : std::pair(GL_ZERO, GL_ONE);
}

gl::BlendState get_blend_state(const Emitter& emitter, const Surface& surface) {
    const auto [source, target] = multiplies_by_coverage(emitter, surface)
                                      ? std::pair<GLenum, GLenum>(GL_ONE_MINUS_DST_ALPHA, GL_SRC1_COLOR)
                                      : get_color_factors(emitter);
    const auto [source_alpha, target_alpha] = get_alpha_factors(emitter);
    const GLenum equation = emitter.blend == Blend::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD;
    return {source, target, source_alpha, target_alpha, equation};
}

}  // namespace

double InstancedRenderer::estimate_cost(const TexturedParticleBatch& batch,
                                        const RenderContext& context) const {
    return gpu_costs::estimate_instanced(batch, context);
}

void InstancedRenderer::draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) {
    for (const TexturedParticleBatch* batch : batches) {
        // Only compute shaders read runs.
        std::optional<TexturedParticleBatch> expanded;
        if (!batch->runs.empty()) expand_runs(expanded.emplace(*batch));
        const TexturedParticleBatch& drawn = expanded ? *expanded : *batch;
        if (!drawn.records.empty()) draw_batch(simulate(drawn), context);
    }
}

void InstancedRenderer::draw_batch(const SimulatedParticleBatch& simulated, RenderContext& context) {
    const TexturedParticleBatch& batch = simulated.batch;
    auto [state, vertices_per_particle, max_length] = prepare_batch(simulated, context);
    state.blend = get_blend_state(batch.get_emitter(), context.surface);
    state.vertex_array = emission_dispatcher_.get_vertex_array();
    context.prepare_draw(state);
    const double pixels = batch.get_max_pixels_per_particle(context.surface.size, context.pixel_ratio);
    const std::int32_t length =
        EmissionDispatcher::choose_instance_length(simulated.records, pixels, max_length);
    emission_dispatcher_.draw_chunks(split_records(simulated.records, length, batch.get_slots_per_root()),
                                     length, vertices_per_particle, pixels, context);
    context.stats.instanced_particles += batch.slot_count;
}

InstancedRenderer::DrawSetup InstancedRenderer::prepare_batch(const SimulatedParticleBatch& simulated,
                                                              RenderContext& context) {
    const TexturedParticleBatch& batch = simulated.batch;
    const Emitter& emitter = batch.get_emitter();
    const bool is_oriented = has_oriented_quads(batch);

    // A point is clipped once its center leaves the viewport, so points use one larger than the surface.
    const int span = get_pixel_span(batch, context.pixel_ratio);
    const PixelRect surface{{0, 0}, context.surface.size};
    const PixelRect padded = surface.get_expanded(span / 2 + 1);
    const bool uses_points = !is_oriented && static_cast<float>(span) < context.device.max_point_size &&
                             std::max(padded.size().x, padded.size().y) <= context.device.max_viewport_side;
    const PixelRect viewport = uses_points ? padded : surface;

    // Factors such as 1 - source are valid only up to 1, to which an 8-bit target clamps by itself.
    const bool is_linear_blend =
        emitter.blend == Blend::add || emitter.blend == Blend::alpha || emitter.blend == Blend::subtract;
    const bool is_clamped = !is_linear_blend && context.surface.format != PixelFormat::rgba8;
    const bool dithers = context.surface.format == PixelFormat::rgba8 && emitter.blend == Blend::add;
    const gl::Program& program = program_.use(
        simulated,
        gl::format_define("POINTS", uses_points) + gl::format_define("ORIENTED", is_oriented) +
            gl::format_define("TEXTURED", batch.texture.page != nullptr) +
            gl::format_define("FLIP_BOOK", emitter.frames != glm::ivec2(1)) +
            gl::format_define("CLAMPED", is_clamped) + gl::format_define("DITHERS", dithers) +
            gl::format_define("QUANTIZES", !context.device.is_software) +
            gl::format_define("PADDED_POINTS", uses_points && !context.device.is_software) +
            gl::format_define("MULTIPLIES", multiplies_by_coverage(emitter, context.surface) ? 1 : 0),
        context);
    program.set_uniform("u_viewport", glm::vec4(viewport.min, viewport.size()));
    return {{.viewport = viewport,
             .texture = get_texture_name(batch.texture.page.get(), context.pipeline),
             .sampler = gl::SamplerMode::linear},
            uses_points ? 1 : 6,
            EmissionDispatcher::max_instance_length};
}

}  // namespace bulkkot
