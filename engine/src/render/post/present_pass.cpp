#include "render/post/present_pass.hpp"

namespace bulkkot {

void PresentPass::draw_frame(const CommandList& list, const OffscreenSurface& source, unsigned bloom_texture,
                             RenderContext& context) {
    const gl::Program& program = programs_.use("");
    program.set_uniform("u_bloom", 0);
    program.set_uniform("u_scene", 1);
    program.set_uniform("u_parameters", glm::vec3(context.surface.size, 0.6F * list.bloom.value_or(0)));
    source.bind_texture(1);
    context.pipeline.apply_state(
        {.framebuffer = context.surface.framebuffer,
         .viewport = {{0, 0}, context.surface.size},
         .blend = list.background ? std::nullopt : std::optional(gl::premultiplied_blend),
         .texture = list.bloom ? bloom_texture : 0,
         .sampler = gl::SamplerMode::linear});
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++context.stats.draw_calls;
}

}  // namespace bulkkot
