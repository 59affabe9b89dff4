#pragma once

#include "gl/program.hpp"
#include "render/post/hdr_surface_cache.hpp"
#include "render/render_context.hpp"

namespace bulkkot {

/// Blurs the bright parts of an HDR surface by downsampling and upsampling a pyramid.
class BloomPass {
public:
    /// Returns the OpenGL name of the blurred texture, which is valid until the next call.
    unsigned draw_bloom(const OffscreenSurface& source, RenderContext& context);
    [[nodiscard]] std::int64_t get_allocated_bytes() const { return pyramids_.get_allocated_bytes(); }

private:
    gl::ProgramVariants programs_{{"fullscreen.vert", "bloom_blur.frag"}, 330};
    HdrSurfaceCache pyramids_;
};

}  // namespace bulkkot
