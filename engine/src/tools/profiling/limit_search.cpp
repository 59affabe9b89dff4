#include "tools/profiling/limit_search.hpp"

#include <algorithm>
#include <utility>

#include "render/particles/splat.hpp"
#include "render/tiled/tile_rasterizer.hpp"

namespace bulkkot {
namespace {

/// Divided equally among the workloads. The search of a workload stops when its part has elapsed.
constexpr std::chrono::milliseconds total_timeout(48'000);

BenchmarkOptions add_frame_timeout(BenchmarkOptions options) {
    options.frame_timeout = std::chrono::milliseconds(100);
    return options;
}

}  // namespace

int get_max_count(const FrameTimeCurve& curve, int rate) {
    int max_count = 0;
    for (const auto& [count, milliseconds] : curve)
        max_count = milliseconds <= 1000.0 / rate ? count : max_count;
    return max_count;
}

std::optional<int> get_next_count(const FrameTimeCurve& curve, int first_count, int max_count) {
    if (curve.empty()) return first_count;
    for (const int rate : limit_rates) {
        const int passing_count = get_max_count(curve, rate);
        const auto first_failing = curve.upper_bound(passing_count);
        if (first_failing == curve.end()) {
            const double growth = curve.at(passing_count) < 250.0 / rate ? 4 : 2;
            if (passing_count < max_count)
                return static_cast<int>(std::min<double>(growth * passing_count, max_count));
        } else if (passing_count == 0) {
            if (first_failing->first > 1) return std::max(first_failing->first / 8, 1);
        } else if (first_failing->first > 1.1 * passing_count && first_failing->first > passing_count + 1) {
            // Round numbers are easier to read.
            const double middle = std::sqrt(1.0 * passing_count * first_failing->first);
            const double unit = std::max(std::pow(10, std::floor(std::log10(middle)) - 2), 1.0);
            return std::clamp(static_cast<int>(std::round(middle / unit) * unit), passing_count + 1,
                              first_failing->first - 1);
        }
    }
    return {};
}

LimitSearch::LimitSearch(const Device& device, std::vector<ScalableWorkload> workloads,
                         BenchmarkOptions options)
    : workloads_(std::move(workloads)), benchmark_(device, add_frame_timeout(options)) {
    std::erase_if(workloads_, [&](const ScalableWorkload& workload) {
        return !is_path_available(workload.path, device, options.size);
    });
    curves_.resize(workloads_.size());
}

void LimitSearch::step() {
    const auto start_time = std::chrono::steady_clock::now();
    const ScalableWorkload& workload = workloads_.at(workload_index_);
    FrameTimeCurve& curve = curves_[workload_index_];
    const int count = get_next_count(curve, workload.first_count, workload.max_count).value();
    runs_.push_back(
        {workload_index_, count, benchmark_.measure(workload.create_scene(count), workload.path)});
    curve[count] = runs_.back().timings.profiler.compute_summary().p50;

    elapsed_ += std::chrono::steady_clock::now() - start_time;
    if (get_next_count(curve, workload.first_count, workload.max_count) &&
        elapsed_ < total_timeout / std::ssize(workloads_))
        return;
    ++workload_index_;
    elapsed_ = {};
}

double LimitSearch::get_progress() const {
    constexpr double typical_run_count = 14;
    if (is_done()) return 1;
    const double workload_fraction =
        std::min(static_cast<double>(curves_[workload_index_].size()) / typical_run_count, 0.95);
    return (static_cast<double>(workload_index_) + workload_fraction) /
           static_cast<double>(workloads_.size());
}

bool is_path_available(ParticlePath path, const Device& device, glm::ivec2 size) {
    if (path == ParticlePath::tiled) return TileRasterizer::supports(device, {.size = size});
    return path != ParticlePath::splat || can_splat_on(device, size);
}

std::string_view get_path_name(ParticlePath path) {
    constexpr std::array names{"auto", "instanced", "splat", "tiled"};
    return names[std::to_underlying(path)];
}

}  // namespace bulkkot
