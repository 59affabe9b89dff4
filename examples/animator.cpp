// A clip at a speed that changes, and the events of its frames.
#include <bulkkot/bulkkot.hpp>

int main(int argc, char** argv) {
    bulkkot::App app(argc, argv, {.title = "Animator"});
    const float& speed = app.tune("speed", 1.0F, {.min = 0, .max = 8, .unit = "×"});
    const bulkkot::Sprite fox = app.load_sheet("fox.png");
    bulkkot::Animator run(fox.first_clip().animation());
    int strides = 0;

    const auto update = [&](const bulkkot::Tick& tick) {
        const bulkkot::Zone zone = tick.zone("animating");
        for (const bulkkot::AnimationEvent event : run.advance(bulkkot::tick_length, speed)) {
            if (event.kind == bulkkot::AnimationEvent::Kind::ended) ++strides;
        }
    };
    const auto draw = [&](bulkkot::Canvas& canvas) {
        canvas.set_background(bulkkot::rgb(0x2E6650));
        canvas.draw(fox.frame(run.frame()), {.position = canvas.size() / 2.0F});
        canvas.text("Strides: " + std::to_string(strides), {.position = {24, 24}, .size = 28});
    };
    return app.run({update, draw});
}
