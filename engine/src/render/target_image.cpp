#include "render/target_image.hpp"

#include <bulkkot/opengl.hpp>

#include <array>
#include <utility>

namespace bulkkot {

std::string format_target_image_defines(PixelFormat format) {
    constexpr std::array formats{"rgba8", "rgba16f", "rgba32f"};
    return gl::format_define("CLAMPED", format == PixelFormat::rgba8) + "#define IMAGE_FORMAT " +
           formats[std::to_underlying(format)] + "\n";
}

void bind_target_image(const gl::Program& program, const Surface& surface, std::optional<Color> background) {
    const Color color = background.value_or(Color());
    program.set_uniform("u_clears", background ? 1 : 0);
    program.set_uniform("u_background", surface.format == PixelFormat::rgba8
                                            ? glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F) / 255.0F
                                            : color);
    glBindImageTexture(0, surface.image_texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                       get_internal_format(surface.format));
}

void issue_target_image_barrier() {
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

}  // namespace bulkkot
