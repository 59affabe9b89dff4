#include "gl/pipeline.hpp"

#include <array>
#include <utility>

namespace bulkkot::gl {
namespace {

Sampler create_sampler(GLint filter) {
    Sampler sampler;
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

void set_capability(GLenum capability, bool is_enabled) {
    (is_enabled ? glEnable : glDisable)(capability);
}

void set_rectangle(PFNGLVIEWPORTPROC function, const PixelRect& rect) {
    function(rect.min.x, rect.min.y, std::max(rect.size().x, 0), std::max(rect.size().y, 0));
}

}  // namespace

Pipeline::Pipeline()
    : nearest_sampler_(create_sampler(GL_NEAREST)), linear_sampler_(create_sampler(GL_LINEAR)) {}

void Pipeline::invalidate_state() {
    current_.reset();
    // The state that is the same for all draw calls.
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_PROGRAM_POINT_SIZE);
    // llvmpipe recognizes rectangles in triangle strips only under this convention.
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
}

void Pipeline::apply_state(const PipelineState& state) {
    // These are always bound, because creating, uploading or deleting an object changes the binding too.
    glBindFramebuffer(GL_FRAMEBUFFER, state.framebuffer);
    glBindVertexArray(state.vertex_array != 0 ? state.vertex_array : empty_vertex_array_.name());
    glBindTexture(GL_TEXTURE_2D, state.texture);

    const std::optional<PipelineState> previous = std::exchange(current_, state);
    const auto has_changed = [&](auto member) { return !previous || (*previous).*member != state.*member; };
    if (has_changed(&PipelineState::viewport)) set_rectangle(glViewport, state.viewport);
    if (has_changed(&PipelineState::scissor)) {
        set_capability(GL_SCISSOR_TEST, state.scissor.has_value());
        if (state.scissor) set_rectangle(glScissor, *state.scissor);
    }
    if (has_changed(&PipelineState::blend)) {
        set_capability(GL_BLEND, state.blend.has_value());
        const BlendState blend = state.blend.value_or(premultiplied_blend);
        glBlendFuncSeparate(blend.source, blend.destination, blend.source_alpha, blend.destination_alpha);
        glBlendEquationSeparate(blend.equation, GL_FUNC_ADD);
    }
    if (has_changed(&PipelineState::sampler)) {
        const std::array samplers{0U, nearest_sampler_.name(), linear_sampler_.name()};
        glBindSampler(0, samplers[static_cast<std::size_t>(state.sampler)]);
    }
    if (has_changed(&PipelineState::discards_primitives))
        set_capability(GL_RASTERIZER_DISCARD, state.discards_primitives);
}

void Pipeline::clear_framebuffer(GLuint framebuffer, Color color) {
    apply_state({.framebuffer = framebuffer});
    glClearColor(color.r, color.g, color.b, color.a);
    glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace bulkkot::gl
