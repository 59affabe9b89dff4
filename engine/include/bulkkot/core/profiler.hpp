#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bulkkot/core/time.hpp"

namespace bulkkot {

/// A timed interval within a frame, on the profiler's clock.
struct ProfileSpan {
    std::string name;   ///< The name of the zone or pass.
    Duration start;     ///< The start time.
    Duration duration;  ///< The length of the interval.
    int depth = 0;      ///< Nesting depth; 0 at the top level.
};

/// The mean time per frame of one zone or GPU pass.
struct ZoneTime {
    std::string name;     ///< The name of the zone or pass.
    int depth;            ///< Nesting depth; 0 at the top level.
    double milliseconds;  ///< The mean time per frame.
};

/// Statistics over the recorded frames. Percentiles use the nearest rank.
struct FrameSummary {
    double frames_per_second = 0;        ///< The mean frame rate.
    double ticks_per_second = 0;         ///< The mean tick rate.
    double p50 = 0;                      ///< The median work time per frame, in milliseconds.
    double p95 = 0;                      ///< The 95th percentile of the work time.
    double p99 = 0;                      ///< The 99th percentile of the work time.
    double one_percent_low = 0;          ///< Frame rate over the slowest 1% of frames (at least one frame).
    std::vector<ZoneTime> zones{};       ///< CPU zones, each after its parent.
    std::vector<ZoneTime> gpu_passes{};  ///< Empty until GPU timer results are available.
};

/// Records the timings of the most recent frames and of their zones.
class Profiler {
public:
    /// The timings of one frame.
    struct Frame {
        Duration start{};                       ///< The time of `begin_frame`.
        Duration interval{};                    ///< Time since the start of the previous frame.
        Duration work{};                        ///< Time from `begin_frame` to `end_frame`.
        int ticks = 0;                          ///< The number of ticks that it ran.
        std::vector<ProfileSpan> zones{};       ///< CPU zones, in order of their start.
        std::vector<ProfileSpan> gpu_passes{};  ///< GPU passes, once their timings are available.
    };

    /// Keeps the last `capacity` frames.
    explicit Profiler(std::size_t capacity = 600) : capacity_(capacity) {}

    /// Returns the wall-clock time since construction.
    [[nodiscard]] Duration get_elapsed_time() const;
    /// Starts a frame. Without `interval`, the frame's work time is used as its interval.
    void begin_frame(std::optional<Duration> interval = {});
    /// Ends the current frame, which ran `ticks` ticks.
    void end_frame(int ticks);
    /// Records a frame that was timed elsewhere.
    void add_frame(Frame frame);
    /// Returns the index of the current frame.
    [[nodiscard]] std::int64_t get_frame_number() const { return completed_frame_count_; }
    /// Attaches GPU timings, which arrive several frames late, to frame `frame_number`. Their start times are
    /// relative to 0.
    void add_gpu_passes(std::int64_t frame_number, std::vector<ProfileSpan> passes);

    /// Returns the recorded frames, oldest first.
    [[nodiscard]] const std::deque<Frame>& get_frames() const { return frames_; }
    /// Computes percentiles over all frames, and rates and zone times over the last `window`.
    [[nodiscard]] FrameSummary compute_summary(Duration window = Duration::max()) const;

private:
    friend class Zone;

    std::chrono::steady_clock::time_point start_time_ = std::chrono::steady_clock::now();
    std::size_t capacity_;
    std::deque<Frame> frames_;
    std::int64_t completed_frame_count_ = 0;
    std::optional<Frame> current_;
    int depth_ = 0;
};

/// Times a scope. It does nothing if `profiler` is null or no frame is open.
class Zone {
public:
    /// Starts the zone `name`, which the destructor ends.
    Zone(Profiler* profiler, std::string_view name);
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;
    ~Zone();

private:
    Profiler* profiler_ = nullptr;
    std::size_t index_ = 0;
};

}  // namespace bulkkot
