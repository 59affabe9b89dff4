#include <gtest/gtest.h>
#include <bulkkot/bulkkot.hpp>
#include <bulkkot/imgui.hpp>
#include <bulkkot/opengl.hpp>

#include "bulkkot/image/image_file.hpp"
#include "gl/surface.hpp"
#include "tests/stress/scoped_environment_variable.hpp"
#include "tests/support/golden.hpp"
#include "tests/support/temporary_directory.hpp"
#include "tests/support/virtual_display.hpp"
#include "ui/gui.hpp"

// Default behavior for text and images that a game passes with no further options.

namespace bulkkot {
namespace {

TEST(GameText, DirectImGuiCallsGetMissingGlyphs) {
    const test::VirtualDisplay virtual_display({320, 200});
    const test::ScopedEnvironmentVariable display("DISPLAY", virtual_display.get_name());
    const Window window("Text", {320, 200});
    const OffscreenSurface target({320, 200});
    Gui gui(window);
    const auto draw_text = [&](const char* text) {
        // The first frame detects the missing glyph, and the second draws it.
        for (int frame = 0; frame < 2; ++frame) {
            gui.begin_frame(window.get_metrics(), {});
            ImGui::GetForegroundDrawList()->AddText({10, 10}, IM_COL32_WHITE, text);
            glBindFramebuffer(GL_FRAMEBUFFER, target.get_surface().framebuffer);
            glClear(GL_COLOR_BUFFER_BIT);
            Gui::end_frame();
        }
        return read_image(target.get_surface());
    };
    std::vector<Image> images{draw_text(" "), draw_text("?")};
    for (const char* text : {"ë", "°", "²", "Ł", "Ж", "불"}) {
        const Image image = draw_text(text);
        for (const Image& other : images)
            EXPECT_GT(test::count_differing_pixels(image, other, 40), 3) << text;
        images.push_back(image);
    }
}

TEST(GamePictures, PixelArtIsLoadedWithTheNearestFilterUnlessAnotherIsGiven) {
    const test::TemporaryDirectory directory;
    save_png(Image({8, 8}, {255, 0, 0, 255}), directory / "art.png");
    save_png(generate_image({32, 32}, [](glm::ivec2 texel) { return Pixel(8 * texel, 0, 255); }),
             directory / "photo.png");
    const std::array arguments{"game"};
    App app(1, arguments.data(), {.title = "Pictures"});
    EXPECT_EQ(app.load_picture(directory / "art.png", {.pivot = {0, 0}}).filter, Filter::nearest);
    EXPECT_EQ(app.load_picture(directory / "art.png", {.filter = Filter::smooth}).filter, Filter::smooth);
    EXPECT_EQ(app.load_picture(directory / "photo.png").filter, Filter::smooth);
}

}  // namespace
}  // namespace bulkkot
