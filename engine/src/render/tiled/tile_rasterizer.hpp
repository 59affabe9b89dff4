#pragma once

#include <optional>

#include "bulkkot/canvas/atlas.hpp"
#include "gl/program.hpp"
#include "gl/storage.hpp"
#include "render/render_context.hpp"

namespace bulkkot {

/// Blends parallelograms into the surface in compute shaders, in order and with no use of the GPU's
/// rasterizer. Between `begin_pass` and `end_pass`, the caller runs shaders that include
/// shaders/tiled/tile_primitive.glsl.
class TileRasterizer {
public:
    static constexpr int group_threads = 256;
    static constexpr int tile_side = 16;

    struct PassOptions {
        std::int64_t primitive_count;
        /// The bounds of all primitives, in window coordinates. Its corner is aligned to a tile.
        PixelRect area;
        /// Null if no primitive is textured.
        AtlasPage* page;
        Filter filter;
        /// Whether to dither, which preserves the mean of colors below one step of an 8-bit surface.
        bool dithers;
    };

    static bool supports(const Device& device, const Surface& surface);
    /// The largest `count` that `reserve_primitives` accepts for primitives of this area.
    static int get_max_primitive_count(double pixels_per_primitive);

    void begin_pass(const PassOptions& options, RenderContext& context);
    /// Binds `program`, and directs its output to storage for the next `count` primitives.
    void reserve_primitives(const gl::Program& program, int count, double pixels_per_primitive,
                            RenderContext& context);
    void end_pass(RenderContext& context);

    [[nodiscard]] std::int64_t get_allocated_bytes() const;

private:
    /// Draws the pending primitives.
    void flush_primitives(RenderContext& context);
    void bind_buffers() const;
    void shade_tiles(const gl::Program& program, const PixelRect& area, RenderContext& context);

    gl::ProgramVariants bin_programs_{{"tile_bin.comp"}, 430};
    gl::ProgramVariants shade_programs_{{"tile_shade.comp"}, 430};
    gl::Buffer primitives_;
    gl::Buffer bounds_;
    gl::Buffer bin_masks_;
    /// A copy of a surface that is not an image, such as the window.
    std::optional<OffscreenSurface> surface_copy_;
    int capacity_ = 0;

    PassOptions options_{};
    int pending_count_ = 0;
    double pending_pixels_ = 0;
};

}  // namespace bulkkot
