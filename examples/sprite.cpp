// An animated sprite that the arrow keys or a gamepad move, and that faces the way it goes.
#include <bulkkot/bulkkot.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Sprite"});
    const bulkkot::Sprite fox = app.load_sheet("fox.png");
    bulkkot::Smooth<glm::vec2> at({640, 360});
    bool left = false;
    const auto update = [&](const bulkkot::Tick& tick) {
        at.move_by(tick, tick.input.arrows() * 300.0F * bulkkot::tick_seconds);
        if (tick.input.arrows().x != 0) left = tick.input.arrows().x < 0;
    };
    const auto draw = [&](bulkkot::Canvas& c) { c.draw(fox, {.position = at.at(c.time()), .flip_x = left}); };
    return app.run({update, draw});
}
