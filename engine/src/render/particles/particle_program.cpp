#include "render/particles/particle_program.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>

#include "canvas/atlas_page.hpp"
#include "gl/storage.hpp"
#include "render/particles/emission_layout.hpp"

namespace bulkkot {

/// The GPU side of a ShapeTexture.
struct ShapeBuffer {
    gl::Buffer buffer;
    gl::Texture texture;
};

namespace {

std::string load_particle_source(std::string_view file_name) {
    if (file_name == "emission.glsl") return format_emission_struct();
    if (file_name == "emission_attributes.glsl") return format_emission_attributes();
    return gl::load_embedded_source(file_name);
}

void bind_shape_points(ShapeTexture& shape) {
    if (!shape.gpu_buffer) {
        shape.gpu_buffer = std::make_shared<ShapeBuffer>();
        gl::stream_buffer(shape.gpu_buffer->buffer, std::as_bytes(std::span(shape.points)));
    }
    gl::bind_as_texture(shape.gpu_buffer->buffer, shape.gpu_buffer->texture, shape_points_unit, GL_RGBA32F);
}

bool has_uniform_age(const ParticleBatch& batch) {
    return batch.get_chain().get_depth() == 0 &&
           std::ranges::all_of(batch.records,
                               [](const EmissionRecord& record) { return record.interval == 0; });
}

/// Whether all particles of one age have the same appearance.
bool has_fixed_appearance(const Emitter& emitter) {
    const bool has_fixed_end_values = (!emitter.end_color || emitter.end_color->is_fixed()) &&
                                      (!emitter.end_size || emitter.end_size->is_fixed()) &&
                                      (!emitter.end_angle || emitter.end_angle->is_fixed());
    return has_fixed_end_values && emitter.life.is_fixed() && emitter.color.is_fixed() &&
           emitter.hue == Range{} && emitter.size.is_fixed() && emitter.angle.is_fixed() &&
           emitter.spin.is_fixed() && emitter.flicker == 0 && !emitter.random_frame &&
           !emitter.has_shape_points() && !emitter.align;
}

std::string format_defines(const ParticleFeatures& features) {
    return gl::format_define("DEPTH", features.depth) +
           gl::format_define("UNIFORM_AGE", features.has_uniform_age) +
           gl::format_define("UNIFORM_APPEARANCE", features.has_uniform_appearance) +
           gl::format_define("SHAPES", features.has_shapes) +
           gl::format_define("SHAPE_POINTS", features.has_shape_points) +
           gl::format_define("ORBITS", features.has_orbits) +
           gl::format_define("END_VALUES", features.has_end_values) +
           gl::format_define("RAMPS", features.ramp_count) +
           gl::format_define("STEPPED", features.is_stepped) +
           gl::format_define("STEPS_PER_SECOND", steps_per_second) +
           gl::format_define("FLOOR", features.has_floor) + gl::format_define("BOXES", features.box_count) +
           gl::format_define("THINNED", features.is_thinned) +
           gl::format_define("MANY_SLOTS", features.has_many_slots);
}

}  // namespace

EmitterBlock create_emitter_block(const TexturedParticleBatch& batch, const RenderContext& context) {
    EmitterBlock block(batch.get_chain());
    for (std::size_t i = 0; const Emitter* level : batch.get_chain().get_levels()) {
        if (level->has_shape_points())
            block.levels[i].extent = glm::vec2(batch.shape_points->get_fitted_extent(level->extent));
        ++i;
    }
    const Steps step = std::chrono::floor<Steps>(batch.time);
    block.since_step = static_cast<float>(to_seconds(batch.time - step));
    block.turbulence_step = static_cast<std::int32_t>((step % turbulence_period).count());
    block.to_pixels = {context.pixel_ratio, -context.pixel_ratio, 0, context.surface.size.y};
    block.thinning_shift = batch.thinning_shift;
    block.kept_block_fraction = batch.kept_block_fraction;
    block.slots_per_root = batch.get_slots_per_root();
    if (const auto& [page, texels] = batch.texture; page) {
        const glm::vec2 page_size(page->size);
        const glm::vec2 corner(texels.x, texels.y);
        const glm::vec2 frame = (glm::vec2(texels.z, texels.w) - corner) / block.frames;
        block.first_frame = glm::vec4(corner / page_size, frame / page_size);
        block.frame_extent = glm::max(frame - 1.0F, 0.0F) / 2.0F / page_size;
    }
    return block;
}

// A software renderer takes a noticeable time to compile each variant, so cheap features share one.
ParticleFeatures get_features(const TexturedParticleBatch& batch, const EmitterBlock& block) {
    const Emitter& emitter = batch.get_emitter();
    const bool is_age_uniform = has_uniform_age(batch);
    const bool is_appearance_uniform = is_age_uniform && has_fixed_appearance(emitter);
    const std::size_t small_ramp_count = is_appearance_uniform && block.ramp_count <= 1 ? 1 : 5;
    const std::span<const Emitter* const> levels = batch.get_chain().get_levels();
    return {.depth = static_cast<int>(batch.get_chain().get_depth()),
            .ramp_count = static_cast<int>(block.ramp_count <= small_ramp_count ? small_ramp_count
                                                                                : EmitterBlock::max_ramps),
            .box_count = static_cast<int>(emitter.boxes.size()),
            .has_many_slots = batch.get_slots_per_root() > 1'000'000,
            .has_uniform_age = is_age_uniform,
            .has_uniform_appearance = is_appearance_uniform,
            .has_shapes = levels.size() > 1 || emitter.shape != Shape::point || emitter.offset != glm::vec2(),
            .has_shape_points = batch.shape_points != nullptr,
            .has_orbits = std::ranges::any_of(levels, &Emitter::has_orbit),
            .has_end_values = block.has_end != glm::vec3() || emitter.color_mix != ColorMix::together,
            .has_floor = emitter.floor.has_value(),
            .is_stepped = emitter.is_stepped(),
            .is_thinned = batch.is_thinned()};
}

ParticleProgram::ParticleProgram(std::initializer_list<const char*> files, int glsl_version)
    : variants_(files, glsl_version, load_particle_source) {}

const gl::Program& ParticleProgram::use(const SimulatedParticleBatch& simulated,
                                        const std::string& extra_defines, RenderContext& context) {
    const EmitterBlock block = create_emitter_block(simulated.batch, context);
    return use(simulated, {&block, 1}, extra_defines, context);
}

const gl::Program& ParticleProgram::use(const SimulatedParticleBatch& first,
                                        std::span<const EmitterBlock> blocks,
                                        const std::string& extra_defines, RenderContext& context) {
    const TexturedParticleBatch& batch = first.batch;
    const gl::Program& program =
        variants_.use(format_defines(get_features(batch, blocks.front())) + extra_defines);
    context.stream_buffer(block_, std::as_bytes(blocks));
    const bool uses_storage_block = variants_.get_glsl_version() >= 430;
    glBindBufferBase(uses_storage_block ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER,
                     uses_storage_block ? 4 : 0, block_.name());
    program.set_uniform("u_shape_points", shape_points_unit);
    program.set_uniform("u_states", states_unit);
    if (batch.shape_points) bind_shape_points(*batch.shape_points);
    if (first.states != nullptr) gl::bind_as_texture(*first.states, states_, states_unit, GL_RGBA32F);
    return program;
}

bool has_oriented_quads(const TexturedParticleBatch& batch) {
    const Emitter& emitter = batch.get_emitter();
    const bool has_angle =
        emitter.angle != Range{} || emitter.end_angle || emitter.spin != Range{} || emitter.align;
    const bool rotated =
        std::ranges::any_of(batch.records, [](const EmissionRecord& record) { return record.rotation != 0; });
    return emitter.stretch > 0 || emitter.aspect != 1 || (batch.texture.page && (has_angle || rotated));
}

int get_pixel_span(const ParticleBatch& batch, float pixel_ratio) {
    return static_cast<int>(std::clamp(std::ceil(batch.max_width * pixel_ratio), 1.0F, 1e6F));
}

}  // namespace bulkkot
