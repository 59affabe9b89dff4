// Dear ImGui controls of the game's own: some in the overlay, and a window.
#include <bulkkot/bulkkot.hpp>
#include <bulkkot/imgui.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Panel"});
    bulkkot::Color color = bulkkot::rgb(0xFFB347);

    const auto draw = [&](bulkkot::Canvas& canvas) { canvas.disc(canvas.size() / 2.0F, 150, {color}); };
    const auto panel = [&] { ImGui::ColorEdit3("Color", &color.r); };
    const auto windows = [&] {
        ImGui::Begin("Mine", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        if (ImGui::Button("Quit the game")) app.quit();
        ImGui::End();
    };
    return app.run({.draw = draw, .panel = panel, .windows = windows});
}
