#pragma once

#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// Compares two animations: one counts frames and assumes 60 Hz, the other uses elapsed time.
class TimingView {
public:
    /// Adds one frame of the real or simulated display.
    void advance(Duration delta);
    void draw();

private:
    std::int64_t frames_ = 0;
    Duration time_{};
    Duration delta_{};
};

}  // namespace bulkkot
