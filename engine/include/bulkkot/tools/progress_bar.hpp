#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace bulkkot {

/// Receives the completed fraction of a long task, from 0 to 1.
using ProgressCallback = std::function<void(double)>;

/// A progress bar with the remaining time, drawn on standard error if that is a terminal. The destructor
/// erases it.
class ProgressBar {
public:
    /// `activity` is the label of the bar.
    explicit ProgressBar(std::string activity) : activity_(std::move(activity)) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Sets the completed fraction, from 0 to 1.
    void operator()(double fraction);

private:
    using Clock = std::chrono::steady_clock;

    std::string activity_;
    Clock::time_point start_time_ = Clock::now();
    std::optional<Clock::time_point> last_draw_time_;
};

/// Calls `work` with the ProgressCallback of a ProgressBar, and returns its result.
auto run_with_progress(std::string activity, const auto& work) {
    ProgressBar bar(std::move(activity));
    return work(std::ref(bar));
}

}  // namespace bulkkot
