#pragma once

#include <array>
#include <map>

#include "tools/profiling/frame_benchmark.hpp"

namespace bulkkot {

/// Median frame time in milliseconds, by count.
using FrameTimeCurve = std::map<int, double>;

inline constexpr std::array<int, 2> limit_rates{60, 144};

/// Returns the largest measured count that sustains `rate`, or 0.
int get_max_count(const FrameTimeCurve& curve, int rate);
/// Returns the next count to measure, or `std::nullopt` once the limits are known to 10%. The count grows at
/// most fourfold, and only from one that sustains 60 Hz, so that no frame triggers a GPU timeout.
std::optional<int> get_next_count(const FrameTimeCurve& curve, int first_count, int max_count);

/// Finds the largest count of each workload that sustains each of `limit_rates`, in under a minute.
class LimitSearch {
public:
    struct Run {
        std::size_t workload_index;
        int count;
        Timings timings;
    };

    /// Skips the workloads whose path `device` does not support.
    LimitSearch(const Device& device, std::vector<ScalableWorkload> workloads, BenchmarkOptions options);

    /// Measures one count of one workload.
    void step();
    [[nodiscard]] bool is_done() const { return workload_index_ == workloads_.size(); }
    [[nodiscard]] double get_progress() const;

    [[nodiscard]] const std::vector<ScalableWorkload>& get_workloads() const { return workloads_; }
    [[nodiscard]] const FrameTimeCurve& get_curve(std::size_t workload_index) const {
        return curves_[workload_index];
    }
    /// Returns the runs in chronological order.
    [[nodiscard]] const std::vector<Run>& get_runs() const { return runs_; }
    [[nodiscard]] const FrameBenchmark& get_benchmark() const { return benchmark_; }

private:
    std::vector<ScalableWorkload> workloads_;
    FrameBenchmark benchmark_;
    std::vector<FrameTimeCurve> curves_;
    std::vector<Run> runs_;
    std::size_t workload_index_ = 0;
    /// Time spent on the current workload.
    std::chrono::steady_clock::duration elapsed_{};
};

/// Whether `device` supports `path` for a target of `size` pixels.
bool is_path_available(ParticlePath path, const Device& device, glm::ivec2 size);
/// Returns "auto", "instanced", "splat" or "tiled".
std::string_view get_path_name(ParticlePath path);

}  // namespace bulkkot
