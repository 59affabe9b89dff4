#include "render/post/bloom_pass.hpp"

namespace bulkkot {
namespace {

/// The first level is smaller than the source by this factor. A larger one would dominate the frame time.
constexpr int first_reduction = 4;
/// Levels continue down to this height, so that the bloom radius is proportional to the frame size.
constexpr int min_level_height = 12;
constexpr std::size_t min_level_count = 5;
/// The weight of each level relative to the next finer one, which gives a bright core and a wide falloff.
constexpr float upsample_gain = 0.8F;

}  // namespace

unsigned BloomPass::draw_bloom(const OffscreenSurface& source, RenderContext& context) {
    std::vector<glm::ivec2> sizes;
    for (glm::ivec2 size = divide_round_up(source.get_surface().size, first_reduction);
         sizes.size() < min_level_count || size.y >= min_level_height; size = divide_round_up(size, 2))
        sizes.push_back(size);
    const std::span<const OffscreenSurface> levels = pyramids_.get_surfaces(sizes);

    const auto draw_blur = [&](const OffscreenSurface& from, const OffscreenSurface& to, float radius,
                               float gain, std::optional<gl::BlendState> blend) {
        programs_.use(gl::format_define("FIRST", &from == &source))
            .set_uniform("u_parameters", glm::vec3(radius / glm::vec2(from.get_surface().size), gain));
        context.pipeline.apply_state({.framebuffer = to.get_surface().framebuffer,
                                      .viewport = {{0, 0}, to.get_surface().size},
                                      .blend = blend,
                                      .texture = from.get_texture_name(),
                                      .sampler = gl::SamplerMode::linear});
        glDrawArrays(GL_TRIANGLES, 0, 3);
        ++context.stats.draw_calls;
    };
    for (std::size_t i = 0; i < levels.size(); ++i)
        draw_blur(i == 0 ? source : levels[i - 1], levels[i], 1, 1, {});
    for (std::size_t i = levels.size() - 1; i > 0; --i)
        draw_blur(levels[i], levels[i - 1], 0.6F, upsample_gain, gl::additive_blend);
    return levels.front().get_texture_name();
}

}  // namespace bulkkot
