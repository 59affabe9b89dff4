#pragma once

#include "gl/program.hpp"
#include "render/render_context.hpp"

namespace bulkkot {

/// Tone maps an HDR surface, with its bloom, into the surface of the context.
class PresentPass {
public:
    /// `bloom_texture` is ignored if `list` has no bloom. A list without a background is blended over the
    /// existing contents.
    void draw_frame(const CommandList& list, const OffscreenSurface& source, unsigned bloom_texture,
                    RenderContext& context);

private:
    gl::ProgramVariants programs_{{"fullscreen.vert", "tone_map.frag"}, 330};
};

}  // namespace bulkkot
