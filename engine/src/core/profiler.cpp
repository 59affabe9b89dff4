#include "bulkkot/core/profiler.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace bulkkot {
namespace {

constexpr std::size_t max_zones_per_frame = 1000;

double compute_percentile(std::span<const Duration> sorted, double fraction) {
    const auto rank = static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(sorted.size())));
    return 1000 * to_seconds(sorted[std::max<std::size_t>(rank, 1) - 1]);
}

/// Adds `spans` to `totals`. A new zone is inserted after its predecessor in the frame, which keeps it under
/// its parent.
void accumulate_spans(std::vector<ZoneTime>& totals, const std::vector<ProfileSpan>& spans) {
    std::ptrdiff_t insert_index = 0;
    for (const ProfileSpan& span : spans) {
        auto zone = std::ranges::find_if(totals, [&](const ZoneTime& total) {
            return total.depth == span.depth && total.name == span.name;
        });
        if (zone == totals.end())
            zone = totals.insert(totals.begin() + insert_index, {span.name, span.depth, 0});
        zone->milliseconds += 1000 * to_seconds(span.duration);
        insert_index = std::max(insert_index, zone - totals.begin() + 1);
    }
}

}  // namespace

Duration Profiler::get_elapsed_time() const {
    return from_seconds(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_time_).count());
}

void Profiler::begin_frame(std::optional<Duration> interval) {
    current_ = Frame{get_elapsed_time(), interval.value_or(Duration())};
}

void Profiler::end_frame(int ticks) {
    current_->work = get_elapsed_time() - current_->start;
    if (current_->interval == Duration()) current_->interval = current_->work;
    current_->ticks = ticks;
    add_frame(std::move(*current_));
    current_.reset();
}

void Profiler::add_frame(Frame frame) {
    if (frames_.size() == capacity_) frames_.pop_front();
    frames_.push_back(std::move(frame));
    ++completed_frame_count_;
}

void Profiler::add_gpu_passes(std::int64_t frame_number, std::vector<ProfileSpan> passes) {
    const std::int64_t age = completed_frame_count_ - frame_number;
    if (age >= 1 && age <= std::ssize(frames_)) frames_.end()[-age].gpu_passes = std::move(passes);
}

FrameSummary Profiler::compute_summary(Duration window) const {
    if (frames_.empty()) return {};
    FrameSummary summary;
    Duration time{};
    double count = 0;
    double gpu_frame_count = 0;
    double ticks = 0;
    for (const Frame& frame : std::views::reverse(frames_)) {
        accumulate_spans(summary.zones, frame.zones);
        accumulate_spans(summary.gpu_passes, frame.gpu_passes);
        gpu_frame_count += frame.gpu_passes.empty() ? 0 : 1;
        ticks += frame.ticks;
        ++count;
        time += frame.interval;
        if (time >= window) break;
    }
    for (ZoneTime& zone : summary.zones) zone.milliseconds /= count;
    for (ZoneTime& pass : summary.gpu_passes) pass.milliseconds /= gpu_frame_count;
    summary.frames_per_second = count / to_seconds(time);
    summary.ticks_per_second = ticks / to_seconds(time);

    std::vector<Duration> times(frames_.size());
    std::ranges::transform(frames_, times.begin(), &Frame::work);
    std::ranges::sort(times);
    summary.p50 = compute_percentile(times, 0.5);
    summary.p95 = compute_percentile(times, 0.95);
    summary.p99 = compute_percentile(times, 0.99);
    std::ranges::transform(frames_, times.begin(), &Frame::interval);
    const auto slowest_count = std::max<std::ptrdiff_t>(std::ssize(times) / 100, 1);
    std::ranges::partial_sort(times, times.begin() + slowest_count, std::greater());
    summary.one_percent_low =
        static_cast<double>(slowest_count) /
        to_seconds(std::accumulate(times.begin(), times.begin() + slowest_count, Duration()));
    return summary;
}

Zone::Zone(Profiler* profiler, std::string_view name) {
    if (profiler == nullptr || !profiler->current_ || profiler->current_->zones.size() >= max_zones_per_frame)
        return;
    profiler_ = profiler;
    index_ = profiler->current_->zones.size();
    profiler->current_->zones.push_back(
        {std::string(name), profiler->get_elapsed_time(), {}, profiler->depth_++});
}

Zone::~Zone() {
    if (profiler_ == nullptr) return;
    --profiler_->depth_;
    if (!profiler_->current_ || index_ >= profiler_->current_->zones.size()) return;
    ProfileSpan& span = profiler_->current_->zones[index_];
    span.duration = profiler_->get_elapsed_time() - span.start;
}

}  // namespace bulkkot
