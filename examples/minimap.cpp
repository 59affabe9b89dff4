// A render target: the world is drawn a second time, small, and shown as a picture.
#include <bulkkot/bulkkot.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Minimap"});
    const bulkkot::Sprite fox = app.load_sheet("fox.png");
    const bulkkot::RenderTarget map({240, 160});

    const auto draw_world = [&](bulkkot::Canvas& canvas, float zoom) {
        const auto seconds = static_cast<float>(bulkkot::to_seconds(canvas.time()));
        canvas.set_camera(bulkkot::Camera{.zoom = zoom});
        for (const float phase : {0.0F, 1.2F, 2.4F, 3.6F, 4.8F}) {
            const glm::vec2 heading = bulkkot::direction(seconds / 2 + phase);
            canvas.draw(fox, {.position = heading * (100 + 100 * phase), .flip_x = heading.y > 0});
        }
        canvas.set_camera({});
    };
    const auto draw = [&](bulkkot::Canvas& canvas) {
        canvas.set_background(bulkkot::rgb(0x2E6650));
        draw_world(canvas, 1);
        canvas.draw_into(map, [&](bulkkot::Canvas& small) {
            small.set_background(bulkkot::rgb(0x12291F));
            draw_world(small, 0.12F);
        });
        canvas.draw(map.picture(), {.position = {140, 100}});
    };
    return app.run({.draw = draw});
}
