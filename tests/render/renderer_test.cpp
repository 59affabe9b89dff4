#include <gmock/gmock.h>

#include "canvas/command_recorder.hpp"
#include "gl/pipeline.hpp"
#include "gl/program.hpp"
#include "render/render_pass.hpp"
#include "tests/support/colors.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/render_fixture.hpp"
#include "tests/support/temporary_directory.hpp"

// The command list, the pass list, the pipeline state and the uniform check.

namespace bulkkot {
namespace {

TEST(CommandRecorder, StartsACommandOnlyWhenTheStateChanges) {
    const std::shared_ptr<AtlasPage> page = Atlas().add(Image({2, 2})).levels.front().page;
    CommandRecorder recorder;
    recorder.add_quad({}, nullptr, {}, 0);
    recorder.add_quad({}, page, Filter::smooth, 0);
    recorder.add_quad({}, page, Filter::nearest, 0);
    recorder.add_quad({}, page, Filter::nearest, 1);
    recorder.add_quad({}, nullptr, {}, 1);
    recorder.transform = {2};
    recorder.add_quad({}, page, Filter::nearest, 1);
    recorder.clip = {{0, 0}, {1, 1}};
    recorder.add_quad({}, page, Filter::nearest, 1);

    std::vector<std::size_t> quad_counts;
    for (const DrawCommand& command : recorder.finish().commands)
        quad_counts.push_back(std::get<QuadGeometry>(command.geometry).quads.size());
    EXPECT_THAT(quad_counts, testing::ElementsAre(2, 3, 1, 1));
}

TEST(RenderPasses, OrderTargetsMipLevelsSceneBloomAndPresent) {
    Assets assets;
    const RenderTarget target({16, 16});
    Canvas canvas(assets, {.size = {64, 64}});
    canvas.set_bloom(1);
    canvas.draw_into(target, [](Canvas&) {});
    canvas.draw(target.picture(), {.scale = glm::vec2(0.5F)});
    const CommandList list = canvas.finish();

    std::vector<std::pair<RenderPass::Kind, const AtlasPage*>> actual;
    for (const RenderPass& pass : plan_passes(list)) actual.emplace_back(pass.kind, pass.target);
    using enum RenderPass::Kind;
    const decltype(actual) expected{{scene, target.picture().levels[0].page.get()},
                                    {scene, target.picture().levels[1].page.get()},
                                    {scene, nullptr},
                                    {bloom, nullptr},
                                    {present, nullptr}};
    EXPECT_EQ(actual, expected);
}

struct CommandExecution : testing::Test {
    test::RenderFixture fixture{{64, 64}};

    CommandList record_box(Color color) {
        Canvas canvas(fixture.assets, {.size = {64, 64}});
        canvas.box({{-8, -8}, {72, 72}}, 0, {color});
        return canvas.finish();
    }

    Image draw_list(const CommandList& list) {
        fixture.renderer.draw(list, fixture.target.get_surface());
        return fixture.read_pixels();
    }
};

TEST_F(CommandExecution, TheClipLimitsACommandButNotTheClear) {
    draw_list(record_box(rgb(0x00FF00)));
    CommandList list = record_box(rgb(0xFF0000));
    list.commands.at(0).clip = {{-5, 10}, {20, 14}};
    Image expected({64, 64}, test::colors::black);
    expected.fill({{0, 10}, {20, 14}}, test::colors::red);
    EXPECT_EQ(test::count_differing_pixels(draw_list(list), expected, 0), 0);
}

TEST_F(CommandExecution, HdrWithoutBloomMatchesBloomOfStrengthZero) {
    CommandList list = record_box({4, 0.5F, 0, 1});
    list.is_hdr = true;
    const Image actual = draw_list(list);
    EXPECT_EQ((actual[{32, 32}].r), 255);
    list.bloom = 0;
    EXPECT_EQ(test::count_differing_pixels(actual, draw_list(list), 0), 0);
}

TEST_F(CommandExecution, AFrameDoesNotDependOnThePreviousPipelineState) {
    const CommandList list = record_box({1, 0.5F, 0, 0.5F});
    const Image expected = draw_list(list);
    draw_list({});
    gl::Pipeline other_pipeline;
    other_pipeline.apply_state({.scissor = PixelRect{{1, 1}, {2, 2}},
                                .blend = gl::BlendState{GL_ZERO, GL_ONE},
                                .discards_primitives = true});
    EXPECT_EQ(test::count_differing_pixels(draw_list(list), expected, 0), 0);
}

TEST(ShaderProgram, RejectsAnUndeclaredUniformAndAcceptsAnUnusedOne) {
    const HeadlessContext context;
    gl::ProgramVariants variants({"test.vert"}, 330, [](std::string_view) -> std::string {
        return "// uniform float u_commented;\n"
               "uniform float u_unused;\n"
               "out vec4 v_feedback;\n"
               "void main() { gl_Position = v_feedback = vec4(0.0); }\n";
    });
    const gl::Program& program = variants.use("");
    program.set_uniform("u_unused", 1.0F);
    EXPECT_EQ(test::get_exception_message([&] { program.set_uniform("u_commented", 1.0F); }),
              "the shader test.vert declares no uniform \"u_commented\".");
}

}  // namespace
}  // namespace bulkkot
