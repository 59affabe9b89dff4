// An effect that follows the pointer, with a live slider.
#include <bulkkot/bulkkot.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Sparkler"});
    const bulkkot::Emitter spark{.rate = 1, .speed = {0, 200}, .size = {4}, .color = {{1, 0.6, 0.2, 1}}};
    bulkkot::ParticleSystem& sparks = app.add_effect({{spark}});
    const bulkkot::PlayId wand = sparks.play({.position = {640, 360}});
    const float& rate = app.tune("rate", 3000.0F, {.min = 0, .max = 50'000, .unit = "/s"});
    const auto update = [&](const bulkkot::Tick& tick) {
        if (tick.input.pointer) sparks.move(wand, *tick.input.pointer);
        sparks.set_flow(wand, rate);
    };
    return app.run({update, [&](bulkkot::Canvas& canvas) { canvas.draw(sparks); }});
}
