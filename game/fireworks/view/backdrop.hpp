#pragma once

#include <span>

#include "bulkkot/canvas/canvas.hpp"
#include "game/fireworks/sky.hpp"

namespace game {

/// The sky behind the fireworks and the skyline in front of them. Both are lit by the bursts.
class Backdrop {
public:
    explicit Backdrop(bulkkot::Atlas& atlas);

    void draw_sky(bulkkot::Canvas& canvas, std::span<const Light> lights) const;
    static void draw_skyline(bulkkot::Canvas& canvas, std::span<const Light> lights);

private:
    bulkkot::Picture haze_;
};

}  // namespace game
