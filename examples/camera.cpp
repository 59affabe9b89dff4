// A camera over a larger world: the arrow keys pan, the wheel zooms, and a click sets off a firework.
#include <bulkkot/bulkkot.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Camera", .hint = "Arrows pan, the wheel zooms. Click anywhere."});
    bulkkot::ParticleSystem& fireworks = app.load_effect("peony.toml");
    bulkkot::Smooth<glm::vec2> center;
    float zoom = 1;

    const auto update = [&](const bulkkot::Tick& tick) {
        center.move_by(tick, tick.input.arrows() * (600 / zoom) * bulkkot::tick_seconds);
        zoom = std::clamp(zoom * std::pow(1.2F, tick.input.scroll), 0.2F, 5.0F);
        for (const glm::vec2 click : tick.input.clicks)
            fireworks.play({.position = bulkkot::Camera{center.value(), zoom}.to_world(click, tick.size)});
    };
    const auto draw = [&](bulkkot::Canvas& canvas) {
        canvas.set_bloom(1);
        canvas.set_camera(bulkkot::Camera{center.at(canvas.time()), zoom});
        for (int y = -20; y <= 20; ++y) {
            for (int x = -20; x <= 20; ++x)
                canvas.disc(glm::vec2(x, y) * 100.0F, 4, {bulkkot::rgb(0x44507A)});
        }
        canvas.draw(fireworks);
        canvas.set_camera({});
        canvas.text("This stays where it is", {.position = {24, 24}, .size = 24});
    };
    return app.run({update, draw});
}
