#pragma once

#include "canvas/atlas_page.hpp"
#include "gl/pipeline.hpp"
#include "gl/surface.hpp"
#include "render/software/opaque_spans.hpp"

namespace bulkkot {

/// The GPU side of an AtlasPage. All renderers of a context share it.
struct PageTexture {
    /// Of an atlas page.
    std::optional<gl::Texture> texture;
    software::OpaqueSpanIndex opaque_spans;
    /// Of a render target.
    std::optional<OffscreenSurface> surface;
};

/// Creates the texture of `page` on first use, and uploads its pending images.
const PageTexture& upload_page(AtlasPage& page, gl::Pipeline& pipeline);

/// Uploads `page` and returns the OpenGL name of its texture, or 0 if `page` is null.
unsigned get_texture_name(AtlasPage* page, gl::Pipeline& pipeline);

}  // namespace bulkkot
