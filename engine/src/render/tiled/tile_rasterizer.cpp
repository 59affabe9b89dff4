#include "render/tiled/tile_rasterizer.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include "render/page_texture.hpp"
#include "render/target_image.hpp"

namespace bulkkot {
namespace {

constexpr int max_primitive_count = 1 << 19;
/// Blending in registers is cheap enough for ten times the normal work to stay far below a driver's timeout.
constexpr double max_pending_pixels = 10 * RenderContext::max_work_per_submission;
constexpr int max_bin_count = 512;

// For each primitive.
constexpr std::int64_t primitive_bytes = 64;
constexpr std::int64_t bounds_bytes = 8;
constexpr std::int64_t mask_bytes = max_bin_count / 8;

/// The uniforms of shaders/tiled/tile_bins.glsl.
struct BinGrid {
    BinGrid(glm::ivec2 surface_size, int primitive_count)
        : group_count(divide_round_up(primitive_count, TileRasterizer::group_threads)) {
        do {
            size = divide_round_up(surface_size, 1 << ++shift);
        } while (size.x * size.y > max_bin_count);
    }

    void set_uniforms(const gl::Program& program) const {
        program.set_uniform("u_bin_shift", shift);
        program.set_uniform("u_bin_grid", size);
        program.set_uniform("u_words_per_bin", group_count * (TileRasterizer::group_threads / 32));
    }

    int group_count;
    /// A bin is at least two tiles wide.
    int shift = std::countr_zero(unsigned{TileRasterizer::tile_side});
    glm::ivec2 size{};
};

void copy_pixels(const Surface& from, const Surface& to, const PixelRect& area) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    glBlitFramebuffer(area.min.x, area.min.y, area.max.x, area.max.y, area.min.x, area.min.y, area.max.x,
                      area.max.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

bool TileRasterizer::supports(const Device& device, const Surface& surface) {
    return device.has_compute && !device.is_software && !surface.is_multisampled && !surface.is_external &&
           device.max_storage_bytes >= max_primitive_count * std::max(primitive_bytes, mask_bytes);
}

int TileRasterizer::get_max_primitive_count(double pixels_per_primitive) {
    return static_cast<int>(
        std::clamp<double>(max_pending_pixels / pixels_per_primitive, 1, max_primitive_count));
}

void TileRasterizer::begin_pass(const PassOptions& options, RenderContext& context) {
    options_ = options;
    pending_count_ = 0;
    pending_pixels_ = 0;
    const auto count = static_cast<int>(std::bit_ceil(static_cast<unsigned>(
        std::clamp<std::int64_t>(options.primitive_count, group_threads, max_primitive_count))));
    if (count > capacity_) {
        constexpr std::string_view operation = "allocating the primitives of the tile rasterizer";
        gl::allocate_buffer(primitives_, count * primitive_bytes, operation);
        gl::allocate_buffer(bounds_, count * bounds_bytes, operation);
        gl::allocate_buffer(bin_masks_, count * mask_bytes, operation);
        capacity_ = count;
    }
    const Surface& surface = context.surface;
    if (surface.image_texture == 0 && (!surface_copy_ || surface_copy_->get_surface().size != surface.size))
        surface_copy_.emplace(surface.size, PixelFormat::rgba8, /*needs_image=*/true);
}

void TileRasterizer::reserve_primitives(const gl::Program& program, int count, double pixels_per_primitive,
                                        RenderContext& context) {
    if (pending_count_ + count > capacity_ ||
        pending_pixels_ + count * pixels_per_primitive > max_pending_pixels)
        flush_primitives(context);
    program.use();
    program.set_uniform("u_target_size", context.surface.size);
    program.set_uniform("u_first_primitive", pending_count_);
    bind_buffers();
    pending_count_ += count;
    pending_pixels_ += count * pixels_per_primitive;
}

void TileRasterizer::end_pass(RenderContext& context) {
    flush_primitives(context);
}

void TileRasterizer::bind_buffers() const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, primitives_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, bounds_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, bin_masks_.name());
}

void TileRasterizer::flush_primitives(RenderContext& context) {
    const int count = std::exchange(pending_count_, 0);
    const double pixels = std::exchange(pending_pixels_, 0);
    if (count == 0 || options_.area.empty()) return;
    const Surface& surface = context.surface;
    const BinGrid grid(surface.size, count);
    const std::string defines = gl::format_define("GROUP_THREADS", group_threads);
    bind_buffers();

    const gl::Program& bin_program =
        bin_programs_.use(defines + gl::format_define("MAX_BINS", max_bin_count));
    grid.set_uniforms(bin_program);
    bin_program.set_uniform("u_primitive_count", count);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(static_cast<GLuint>(grid.group_count), 1, 1);
    context.count_draw_call(count);

    const gl::Program& shade_program = shade_programs_.use(
        defines + gl::format_define("TILE_SIDE", tile_side) + format_target_image_defines(surface.format));
    grid.set_uniforms(shade_program);
    // A pending clear is done by the same pass.
    shade_tiles(shade_program, context.background ? PixelRect{{0, 0}, surface.size} : options_.area, context);
    context.count_draw_call(pixels);
}

void TileRasterizer::shade_tiles(const gl::Program& program, const PixelRect& area, RenderContext& context) {
    const Surface& surface = context.surface;
    const bool is_copied = surface.image_texture == 0;
    const Surface& image = is_copied ? surface_copy_->get_surface() : surface;
    const std::optional<Color> background = context.background;
    if (!is_copied) context.background.reset();
    context.prepare_draw({.texture = get_texture_name(options_.page, context.pipeline),
                          .sampler = get_sampler_mode(options_.filter)});
    if (is_copied && !background) copy_pixels(surface, image, area);

    program.set_uniform("u_target_size", surface.size);
    program.set_uniform("u_first_tile", area.min / tile_side);
    // Just under half an 8-bit step in each direction, so that 0 still rounds to 0.
    program.set_uniform("u_dither", options_.dithers ? 0.99F / 255 : 0.0F);
    bind_target_image(program, image, background);

    const glm::uvec2 tile_counts(divide_round_up(area.size(), tile_side));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(tile_counts.x, tile_counts.y, 1);
    issue_target_image_barrier();
    if (is_copied) copy_pixels(image, surface, area);
}

std::int64_t TileRasterizer::get_allocated_bytes() const {
    const glm::i64vec2 copy_size = surface_copy_ ? surface_copy_->get_surface().size : glm::ivec2();
    return capacity_ * (primitive_bytes + bounds_bytes + mask_bytes) +
           copy_size.x * copy_size.y * std::int64_t{sizeof(Pixel)};
}

}  // namespace bulkkot
