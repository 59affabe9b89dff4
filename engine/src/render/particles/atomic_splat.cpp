#include "render/particles/atomic_splat.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "gl/storage.hpp"
#include "render/gpu_costs.hpp"
#include "render/target_image.hpp"

namespace bulkkot {
namespace {

constexpr int carry_words = AtomicSplat::carry_bytes / sizeof(GLuint);

GLsizeiptr get_word_bytes(glm::ivec2 size) {
    return GLsizeiptr{size.x} * size.y * GLsizeiptr{sizeof(GLuint)};
}

/// Whole blocks of the swizzled layout.
GLsizeiptr get_light_bytes(glm::ivec2 size) {
    return get_word_bytes({divide_round_up(size.x, 4) * 4, divide_round_up(size.y, 2) * 2});
}

bool resolves_to_image(const RenderContext& context) {
    return !context.device.is_software && context.surface.image_texture != 0;
}

/// The columns and rows of threads that cover a disc of `span` pixels together.
glm::ivec2 get_team_size(int span) {
    if (span <= 2) return {span, span};
    return span <= 4 ? glm::ivec2(4, 4) : glm::ivec2(8, 4);
}

/// The brightest particle gets at least 64 units, and a unit is at most one 8-bit step until that particle
/// would overflow the narrowest field by itself. Smaller units cause more carries.
float get_light_per_unit(float peak_intensity) {
    return peak_intensity / std::clamp(peak_intensity * 255, 64.0F, 1022.0F);
}

}  // namespace

AtomicSplat::AtomicSplat(SlotDispatcher& dispatcher)
    : dispatcher_(&dispatcher),
      tile_vertex_array_(gl::create_vertex_array(tiles_, sizeof(GLuint),
                                                 std::array{gl::Attribute{gl::AttributeType::ints, 1, 0}})) {}

std::string AtomicSplat::format_layout_defines(const Device& device) {
    return gl::format_define("TILE_SHIFT", tile_shift) + gl::format_define("SWIZZLED", !device.is_software);
}

double AtomicSplat::estimate_cost(const TexturedParticleBatch& batch, const RenderContext& context) const {
    return gpu_costs::estimate_splat(batch, context);
}

double AtomicSplat::estimate_resolve_cost(const Rect& bounds, const RenderContext& context) const {
    return gpu_costs::estimate_splat_resolve(bounds, context);
}

double AtomicSplat::estimate_total_cost(Batches batches, const RenderContext& context) {
    return ParticleRenderer::estimate_total_cost(batches, context) +
           estimate_resolve_cost(compute_bounds(batches, &ParticleBatch::bounds), context);
}

void AtomicSplat::draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) {
    float peak_intensity = 0;
    for (const TexturedParticleBatch* batch : batches)
        peak_intensity = std::max(peak_intensity, batch->peak_intensity);
    PixelRect area = context.get_window_area(compute_bounds(batches, &ParticleBatch::bounds), tile_side);
    if (area.empty() || peak_intensity <= 0) return;
    // A pending clear is done by the resolve.
    if (resolves_to_image(context) && context.background) area = {{0, 0}, context.surface.size};
    const Grid grid{area, divide_round_up(area.size(), tile_side), get_light_per_unit(peak_intensity)};

    reserve_buffers(context.surface.size);
    clear_buffers(grid, context);
    for (const TexturedParticleBatch* batch : batches) {
        const SimulatedParticleBatch simulated = simulate(*batch);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, light_.name());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, carries_.name());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, tiles_.name());
        accumulate_batch(simulated, grid, context);
        context.stats.splatted_particles += batch->slot_count;
    }
    if (resolves_to_image(context)) return resolve_to_image(grid, context);
    resolve_by_blending(grid, context);
}

void AtomicSplat::reserve_buffers(glm::ivec2 surface_size) {
    constexpr std::string_view operation = "allocating the accumulation buffers of the splat";
    if (const GLsizeiptr bytes = get_word_bytes(divide_round_up(surface_size, tile_side));
        bytes > tile_bytes_) {
        gl::allocate_buffer(tiles_, bytes, operation);
        tile_bytes_ = bytes;
        is_zeroed_ = false;
    }
    if (const GLsizeiptr bytes = get_light_bytes(surface_size); bytes > light_bytes_) {
        gl::allocate_buffer(light_, bytes, operation);
        gl::allocate_buffer(carries_, carry_words * bytes, operation);
        gl::clear_buffer(carries_, carry_words * bytes);
        light_bytes_ = bytes;
        is_zeroed_ = false;
    }
}

void AtomicSplat::clear_buffers(const Grid& grid, const RenderContext& context) {
    if (std::exchange(is_zeroed_, false)) return;
    const bool clears_all = resolves_to_image(context);
    const GLsizeiptr light_bytes = clears_all ? light_bytes_ : get_light_bytes(grid.area.size());
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    // A GPU may skip the obscured pixels of a window, so the last resolve may have left carries there.
    if (!context.device.is_software) gl::clear_buffer(carries_, carry_words * light_bytes);
    gl::clear_buffer(light_, light_bytes);
    gl::clear_buffer(tiles_, clears_all ? tile_bytes_ : get_word_bytes(grid.tiles));
}

void AtomicSplat::accumulate_batch(const SimulatedParticleBatch& simulated, const Grid& grid,
                                   RenderContext& context) {
    constexpr int group_threads = SlotDispatcher::group_threads;
    const int span = get_pixel_span(simulated.batch, context.pixel_ratio);
    const glm::ivec2 team = get_team_size(span);
    const gl::Program& program = program_.use(
        simulated,
        gl::format_define("TEAM_COLUMNS", team.x) + gl::format_define("TEAM_ROWS", team.y) +
            gl::format_define("ONE_BLOCK", span <= team.y) +
            gl::format_define("GROUP_THREADS", group_threads) + format_layout_defines(context.device),
        context);
    grid.set_kernel_uniforms(program);
    const auto set_group_slots = [&](int slot_count) {
        // Enough work groups to occupy a large GPU, each with a particle for every team.
        constexpr int group_count = 4096;
        const int slots_per_group =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(divide_round_up(slot_count, group_count))));
        const int group_slots = std::max(slots_per_group, group_threads / (team.x * team.y));
        program.set_uniform("u_group_slots", group_slots);
        return group_slots;
    };
    dispatcher_->add_batch(simulated, context);
    dispatcher_->dispatch(program, span * span, set_group_slots, context);
}

void AtomicSplat::resolve_to_image(const Grid& grid, RenderContext& context) {
    const gl::Program& program = image_resolve_programs_.use(
        gl::format_define("TILE_SIDE", tile_side) + format_layout_defines(context.device) +
        format_target_image_defines(context.surface.format));
    grid.set_resolve_uniforms(program);
    bind_target_image(program, context.surface, std::exchange(context.background, {}));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(static_cast<GLuint>(grid.tiles.x), static_cast<GLuint>(grid.tiles.y), 1);
    issue_target_image_barrier();
    ++context.stats.draw_calls;
    is_zeroed_ = true;
}

void AtomicSplat::resolve_by_blending(const Grid& grid, RenderContext& context) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    const auto prepare_resolve = [&](bool has_carries, glm::ivec2 viewport_size) {
        grid.set_resolve_uniforms(resolve_programs_.use(gl::format_define("CARRIED", has_carries) +
                                                        format_layout_defines(context.device)));
        context.prepare_draw({.viewport = {grid.area.min, grid.area.min + viewport_size},
                              .blend = gl::additive_blend,
                              .vertex_array = has_carries ? tile_vertex_array_.name() : 0});
        ++context.stats.draw_calls;
    };
    gl::bind_as_texture(light_, light_texture_, 0, GL_R32UI);
    prepare_resolve(true, grid.tiles * tile_side);
    glDrawArrays(GL_POINTS, 0, grid.tiles.x * grid.tiles.y);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    prepare_resolve(false, grid.area.size());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void AtomicSplat::Grid::set_area_uniforms(const gl::Program& program) const {
    program.set_uniform("u_area_corner", area.min);
    program.set_uniform("u_area_size", area.size());
    program.set_uniform("u_tiles", tiles);
}

void AtomicSplat::Grid::set_resolve_uniforms(const gl::Program& program) const {
    set_area_uniforms(program);
    program.set_uniform("u_light_per_unit", light_per_unit);
}

void AtomicSplat::Grid::set_kernel_uniforms(const gl::Program& program) const {
    set_area_uniforms(program);
    program.set_uniform("u_units_per_light", 1 / light_per_unit);
}

std::int64_t AtomicSplat::get_allocated_bytes() const {
    return (1 + carry_words) * light_bytes_ + tile_bytes_;
}

}  // namespace bulkkot
