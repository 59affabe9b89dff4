#include <bulkkot/opengl.hpp>

#include <EGL/egl.h>
#include <gmock/gmock.h>

#include "bulkkot/render/guest_renderer.hpp"
#include "gl/object.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/hdr_image.hpp"
#include "tests/support/temporary_directory.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

constexpr glm::ivec2 host_size{200, 120};

/// Every glGet value, found by querying each possible enum, and the bindings of the first units and indices.
std::map<std::pair<GLenum, GLuint>, std::array<GLdouble, 4>> capture_gl_state() {
    std::map<std::pair<GLenum, GLuint>, std::array<GLdouble, 4>> state;
    std::vector<GLdouble> values(1024);
    // Most of the enums are invalid.
    const bool was_debug_enabled = glIsEnabled(GL_DEBUG_OUTPUT) == GL_TRUE;
    glDisable(GL_DEBUG_OUTPUT);
    const auto record_value = [&](GLenum parameter, GLuint index) {
        if (glGetError() == GL_NO_ERROR)
            state[{parameter, index}] = {values[0], values[1], values[2], values[3]};
        std::fill_n(values.begin(), 4, 0);
    };
    for (GLenum parameter = 0x0B00; parameter < 0x9400; parameter += parameter == 0x3100 ? 0x4F00 : 1) {
        // These are measurements and not state. The range is that of GL_NVX_gpu_memory_info.
        if (parameter != GL_TIMESTAMP && (parameter < 0x9047 || parameter > 0x904B))
            glGetDoublev(parameter, values.data());
        record_value(parameter, 100);
    }
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint index = 0; index < 8; ++index) {
        glActiveTexture(GL_TEXTURE0 + index);
        for (const GLenum parameter :
             {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING}) {
            glGetDoublev(parameter, values.data());
            record_value(parameter, index);
        }
        for (const GLenum parameter :
             {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_SIZE, GL_SHADER_STORAGE_BUFFER_BINDING,
              GL_SHADER_STORAGE_BUFFER_START, GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_FORMAT}) {
            std::array<GLint64, 4> integers{};
            glGetInteger64i_v(parameter, index, integers.data());
            std::ranges::transform(integers, values.begin(),
                                   [](GLint64 number) { return static_cast<GLdouble>(number); });
            record_value(parameter, index);
        }
    }
    glActiveTexture(static_cast<GLenum>(active));
    if (was_debug_enabled) glEnable(GL_DEBUG_OUTPUT);
    return state;
}

/// Sets OpenGL state as a 3D renderer might.
struct Host {
    Host() {
        glBindVertexArray(vertex_array.name());
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name());
        glBufferData(GL_PIXEL_UNPACK_BUFFER, 4096, nullptr, GL_STATIC_DRAW);
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer.name(), 256, 64);
        if (GLAD_GL_VERSION_4_3 != 0) glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, buffer.name(), 512, 64);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
        glActiveTexture(GL_TEXTURE2);
        glBindTexture(GL_TEXTURE_2D, texture.name());
        glBindSampler(0, sampler.name());
        for (const GLenum capability :
             {GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP})
            glEnable(capability);
        glCullFace(GL_FRONT_AND_BACK);
        glScissor(1, 2, 3, 4);
        glViewport(5, 6, 7, 8);
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
        glBlendEquation(GL_MIN);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    }

    gl::VertexArray vertex_array;
    gl::Buffer buffer;
    gl::Texture texture;
    gl::Sampler sampler;
};

TEST(GuestRenderer, DrawsOverTheHostImageAndRestoresAllState) {
    for (const bool bloom : {false, true}) {
        test::RenderFixture fixture(host_size);
        const auto dot = std::make_shared<const Image>(Image({4, 4}, {0, 255, 0, 255}));
        ParticleSystem system = test::create_particle_system(
            {{.burst = 20'000, .speed = {0, 60}, .tangential = {50}, .size = {2}, .brightness = 0.1F},
             {.burst = 400, .speed = {60, 90}, .size = {12}, .texture = {dot}, .blend = Blend::alpha}},
            {{.position = {60, 60}}});
        system.advance(500ms, 500ms);
        const auto draw_contents = [&](Canvas& canvas) {
            if (bloom) canvas.set_bloom(0.2F);
            canvas.draw(system);
            canvas.text("Hi", {.position = {130, 20}, .size = 30});
        };
        fixture.draw(draw_contents, 500ms);
        const Image expected = fixture.read_pixels();
        fixture.draw([](Canvas& canvas) { canvas.box({{170, 90}, {200, 120}}, 0, {rgb(0x0000FF)}); });

        const Host host;
        const auto before = capture_gl_state();
        ASSERT_GT(before.size(), 300U);
        GuestRenderer guest(eglGetProcAddress);
        EXPECT_EQ(guest.draw({.size = host_size, .time = 500ms}, draw_contents).splatted_particles > 0,
                  fixture.context.get_device().has_compute);
        EXPECT_THAT(capture_gl_state(), testing::ContainerEq(before));

        const Image actual = fixture.read_pixels();
        EXPECT_EQ((actual[{199, 119}].b), 255);
        EXPECT_EQ(test::count_differing_pixels(actual, expected, 2), 30 * 30);
    }
}

TEST(GuestRenderer, SkipsAnEmptyViewAndRejectsAnOversizedOne) {
    const test::RenderFixture fixture(host_size);
    GuestRenderer guest(eglGetProcAddress);
    const auto draw_contents = [](Canvas& canvas) { canvas.disc({}, 5, {}); };
    for (const float ratio : {0.0F, NAN})
        EXPECT_EQ(guest.draw({host_size, ratio}, draw_contents).draw_calls, 0);
    EXPECT_THAT(test::get_exception_message([&] {
                    guest.draw({host_size, 1e30F}, draw_contents);
                }),
                testing::HasSubstr("this driver supports at most"));
}

TEST(GuestRenderer, ThrowsWithoutACurrentContext) {
    EXPECT_THAT(test::get_exception_message([] { GuestRenderer{eglGetProcAddress}; }),
                testing::HasSubstr("no OpenGL context is current"));
}

}  // namespace
}  // namespace bulkkot
