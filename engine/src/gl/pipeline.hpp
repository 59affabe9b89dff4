#pragma once

#include <bulkkot/opengl.hpp>

#include <optional>

#include "bulkkot/core/color.hpp"
#include "bulkkot/core/geometry.hpp"
#include "gl/object.hpp"

namespace bulkkot::gl {

struct BlendState {
    GLenum source;
    GLenum destination;
    GLenum source_alpha = source;
    GLenum destination_alpha = destination;
    /// For the color channels. Alpha is always added.
    GLenum equation = GL_FUNC_ADD;

    bool operator==(const BlendState&) const = default;
};

inline constexpr BlendState premultiplied_blend{GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
inline constexpr BlendState additive_blend{GL_ONE, GL_ONE};

/// `nearest` and `linear` clamp to the edge. `none` uses the parameters of the texture.
enum class SamplerMode { none, nearest, linear };

/// The state of a draw call, apart from its program and the buffers and further textures of that program.
struct PipelineState {
    GLuint framebuffer = 0;
    PixelRect viewport{};
    std::optional<PixelRect> scissor{};
    std::optional<BlendState> blend{};
    /// 0 selects a vertex array without attributes.
    GLuint vertex_array = 0;
    /// The 2D texture of unit 0.
    GLuint texture = 0;
    SamplerMode sampler = SamplerMode::none;
    bool discards_primitives = false;
};

/// Applies a PipelineState by issuing the calls for what differs from the previous one.
class Pipeline {
public:
    Pipeline();

    /// Forgets the previous state. Call it whenever other code may have used the context.
    void invalidate_state();
    void apply_state(const PipelineState& state);
    void clear_framebuffer(GLuint framebuffer, Color color);

private:
    VertexArray empty_vertex_array_;
    Sampler nearest_sampler_;
    Sampler linear_sampler_;
    std::optional<PipelineState> current_;
};

}  // namespace bulkkot::gl
