#include "gl/scoped_gl_state.hpp"

#include <bulkkot/opengl.hpp>

#include <array>

namespace bulkkot::gl {
namespace {

/// The renderer uses binding indices below these.
constexpr GLuint texture_unit_count = 3;
constexpr GLuint storage_block_count = 6;

std::array<GLint, 4> get_integers(GLenum parameter) {
    std::array<GLint, 4> values{};
    glGetIntegerv(parameter, values.data());
    return values;
}

GLuint get_unsigned(GLenum parameter) {
    return static_cast<GLuint>(get_integers(parameter)[0]);
}

GLint64 get_indexed_integer(GLenum parameter, GLuint index) {
    GLint64 values = 0;
    glGetInteger64i_v(parameter, index, &values);
    return values;
}

std::function<void()> save_indexed_binding(GLenum target, GLuint index, GLenum binding, GLenum start,
                                           GLenum size) {
    return [target, index, buffer = static_cast<GLuint>(get_indexed_integer(binding, index)),
            offset = get_indexed_integer(start, index), bytes = get_indexed_integer(size, index)] {
        if (buffer != 0 && bytes > 0) return glBindBufferRange(target, index, buffer, offset, bytes);
        glBindBufferBase(target, index, buffer);
    };
}

}  // namespace

ScopedGlState::ScopedGlState(const Device& device) {
    // Clears pending errors. The loop is bounded because a lost context reports errors indefinitely.
    for (int attempt = 0; attempt < 8; ++attempt) glGetError();
    restore_actions_.emplace_back(
        [program = get_unsigned(GL_CURRENT_PROGRAM), vertex_array = get_unsigned(GL_VERTEX_ARRAY_BINDING)] {
            glUseProgram(program);
            glBindVertexArray(vertex_array);
        });
    save_capabilities(device);
    save_output_state();
    save_buffer_bindings(device.has_compute);
    save_texture_bindings(device.has_compute);
}

ScopedGlState::~ScopedGlState() {
    for (; !restore_actions_.empty(); restore_actions_.pop_back()) restore_actions_.back()();
}

void ScopedGlState::save_capabilities(const Device& device) {
    std::vector<GLenum> capabilities{GL_BLEND,
                                     GL_COLOR_LOGIC_OP,
                                     GL_CULL_FACE,
                                     GL_DEPTH_CLAMP,
                                     GL_DEPTH_TEST,
                                     GL_FRAMEBUFFER_SRGB,
                                     GL_POLYGON_SMOOTH,
                                     GL_PROGRAM_POINT_SIZE,
                                     GL_RASTERIZER_DISCARD,
                                     GL_SAMPLE_ALPHA_TO_COVERAGE,
                                     GL_SAMPLE_ALPHA_TO_ONE,
                                     GL_SAMPLE_COVERAGE,
                                     GL_SCISSOR_TEST,
                                     GL_STENCIL_TEST};
    const bool is_core = (get_unsigned(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
    constexpr GLenum alpha_test = 0x0BC0;
    if (!is_core) capabilities.push_back(alpha_test);
    if (device.version.x >= 4) capabilities.push_back(GL_SAMPLE_SHADING);
    for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane) capabilities.push_back(plane);
    for (const GLenum capability : capabilities) {
        restore_actions_.emplace_back([capability, was_enabled = glIsEnabled(capability) == GL_TRUE] {
            (was_enabled ? glEnable : glDisable)(capability);
        });
        glDisable(capability);
    }
    // In a compatibility profile, gl_PointCoord is undefined unless GL_POINT_SPRITE is enabled.
    if (!is_core) {
        constexpr GLenum point_sprite = 0x8861;
        if (glIsEnabled(point_sprite) == GL_FALSE)
            restore_actions_.emplace_back([] { glDisable(point_sprite); });
        glEnable(point_sprite);
    }
}

void ScopedGlState::save_output_state() {
    std::array<GLfloat, 4> clear_color{};
    glGetFloatv(GL_COLOR_CLEAR_VALUE, clear_color.data());
    std::array<GLboolean, 4> mask{};
    glGetBooleanv(GL_COLOR_WRITEMASK, mask.data());
    restore_actions_.emplace_back([clear_color, mask, viewport = get_integers(GL_VIEWPORT),
                                   scissor = get_integers(GL_SCISSOR_BOX),
                                   draw_framebuffer = get_unsigned(GL_DRAW_FRAMEBUFFER_BINDING),
                                   read_framebuffer = get_unsigned(GL_READ_FRAMEBUFFER_BINDING)] {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);
        glClearColor(clear_color[0], clear_color[1], clear_color[2], clear_color[3]);
        glColorMask(mask[0], mask[1], mask[2], mask[3]);
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    });
    restore_actions_.emplace_back(
        [blend = std::array{get_unsigned(GL_BLEND_SRC_RGB), get_unsigned(GL_BLEND_DST_RGB),
                            get_unsigned(GL_BLEND_SRC_ALPHA), get_unsigned(GL_BLEND_DST_ALPHA),
                            get_unsigned(GL_BLEND_EQUATION_RGB), get_unsigned(GL_BLEND_EQUATION_ALPHA)}] {
            glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
            glBlendEquationSeparate(blend[4], blend[5]);
        });
    restore_actions_.emplace_back([polygon_mode = get_unsigned(GL_POLYGON_MODE),
                                   provoking = get_unsigned(GL_PROVOKING_VERTEX),
                                   origin = get_integers(GL_POINT_SPRITE_COORD_ORIGIN)[0]] {
        glPolygonMode(GL_FRONT_AND_BACK, polygon_mode);
        glProvokingVertex(provoking);
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, origin);
    });
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
}

// An indexed binding also sets the generic binding, so the generic one is restored last.
void ScopedGlState::save_buffer_bindings(bool has_compute) {
    const auto save_binding = [this](GLenum target, GLenum binding) {
        restore_actions_.emplace_back(
            [target, buffer = get_unsigned(binding)] { glBindBuffer(target, buffer); });
        glBindBuffer(target, 0);
    };
    save_binding(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING);
    save_binding(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
    save_binding(GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING);
    restore_actions_.push_back(save_indexed_binding(GL_UNIFORM_BUFFER, 0, GL_UNIFORM_BUFFER_BINDING,
                                                    GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE));
    if (!has_compute) {
        save_binding(GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
        restore_actions_.push_back(
            save_indexed_binding(GL_TRANSFORM_FEEDBACK_BUFFER, 0, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
                                 GL_TRANSFORM_FEEDBACK_BUFFER_START, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE));
        return;
    }
    save_binding(GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING);
    for (GLuint index = 0; index < storage_block_count; ++index)
        restore_actions_.push_back(
            save_indexed_binding(GL_SHADER_STORAGE_BUFFER, index, GL_SHADER_STORAGE_BUFFER_BINDING,
                                 GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE));
}

void ScopedGlState::save_texture_bindings(bool has_compute) {
    for (const GLenum setting :
         std::array<GLenum, 5>{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                               GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES}) {
        restore_actions_.emplace_back(
            [setting, value = get_integers(setting)[0]] { glPixelStorei(setting, value); });
        glPixelStorei(setting, setting == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    restore_actions_.emplace_back([active = get_unsigned(GL_ACTIVE_TEXTURE)] { glActiveTexture(active); });
    for (GLuint unit = 0; unit < texture_unit_count; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        restore_actions_.emplace_back([unit, texture_2d = get_unsigned(GL_TEXTURE_BINDING_2D),
                                       buffer = get_unsigned(GL_TEXTURE_BINDING_BUFFER),
                                       sampler = get_unsigned(GL_SAMPLER_BINDING)] {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, texture_2d);
            glBindTexture(GL_TEXTURE_BUFFER, buffer);
            glBindSampler(unit, sampler);
        });
        glBindSampler(unit, 0);
    }
    glActiveTexture(GL_TEXTURE0);
    if (!has_compute) return;
    const auto get_image_parameter = [](GLenum parameter) {
        return static_cast<GLuint>(get_indexed_integer(parameter, 0));
    };
    restore_actions_.emplace_back(
        [texture = get_image_parameter(GL_IMAGE_BINDING_NAME),
         level = static_cast<GLint>(get_image_parameter(GL_IMAGE_BINDING_LEVEL)),
         layered = static_cast<GLboolean>(get_image_parameter(GL_IMAGE_BINDING_LAYERED)),
         layer = static_cast<GLint>(get_image_parameter(GL_IMAGE_BINDING_LAYER)),
         access = get_image_parameter(GL_IMAGE_BINDING_ACCESS),
         format = get_image_parameter(GL_IMAGE_BINDING_FORMAT)] {
            glBindImageTexture(0, texture, level, layered, layer, access, format);
        });
}

Surface get_bound_surface(glm::ivec2 size) {
    const GLuint framebuffer = get_unsigned(GL_DRAW_FRAMEBUFFER_BINDING);
    GLint component_type = GL_UNSIGNED_NORMALIZED;
    if (const GLuint attachment = get_unsigned(GL_DRAW_BUFFER0); framebuffer != 0 && attachment != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &component_type);
    return {framebuffer, size, component_type == GL_FLOAT ? PixelFormat::rgba16f : PixelFormat::rgba8,
            get_unsigned(GL_SAMPLE_BUFFERS) > 0, /*is_external=*/true};
}

}  // namespace bulkkot::gl
