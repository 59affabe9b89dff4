#include "bulkkot/tools/progress_bar.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <format>
#include <print>

#include "platform/system.hpp"

namespace bulkkot {

ProgressBar::~ProgressBar() {
    if (last_draw_time_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
}

void ProgressBar::operator()(double fraction) {
    constexpr int width = 24;
    const Clock::time_point now = Clock::now();
    // Setup time before the first step is excluded from the estimate.
    if (fraction <= 0) start_time_ = now;
    if ((last_draw_time_ && now - *last_draw_time_ < std::chrono::milliseconds(100)) ||
        !platform::is_stderr_terminal())
        return;
    last_draw_time_ = now;
    const double elapsed_seconds = std::chrono::duration<double>(now - start_time_).count();
    const long remaining_seconds =
        fraction > 0 ? std::lround(elapsed_seconds * (1 - fraction) / fraction) : 0;
    std::print(stderr, "\r{} [{:<{}}] {:3.0f}%{}\x1b[K", activity_,
               std::string(static_cast<std::size_t>(width * std::clamp(fraction, 0.0, 1.0)), '#'), width,
               100 * fraction,
               elapsed_seconds < 1
                   ? ""
                   : std::format(", {}:{:02} left", remaining_seconds / 60, remaining_seconds % 60));
}

}  // namespace bulkkot
