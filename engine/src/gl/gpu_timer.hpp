#pragma once

#include <deque>
#include <optional>

#include "bulkkot/core/profiler.hpp"
#include "gl/device.hpp"
#include "gl/object.hpp"

namespace bulkkot {

/// Times passes with GPU timestamp queries. It reads only available results, so it never blocks.
///
/// A software renderer is timed with the CPU clock after glFinish. It has no second processor to keep busy,
/// and a query would disable llvmpipe's linear rasterizer.
class GpuTimer {
public:
    explicit GpuTimer(const Device& device)
        : is_software_(device.is_software), has_clock_(device.is_software || device.has_timestamps) {}

    /// Attributes the following commands to `pass`.
    void begin_pass(std::string_view pass);
    void end_frame(std::int64_t frame_number);
    /// Reports the frames that the GPU has finished.
    void report_finished_frames(Profiler& profiler);

private:
    struct Timestamp {
        std::string pass;
        /// `std::nullopt` if `nanoseconds` is already known.
        std::optional<gl::Query> query;
        std::int64_t nanoseconds = 0;
    };

    void record_timestamp(std::string_view pass);

    bool is_software_;
    bool has_clock_;
    std::vector<Timestamp> timestamps_;
    std::deque<std::pair<std::int64_t, std::vector<Timestamp>>> pending_frames_;
    std::vector<gl::Query> free_queries_;
};

}  // namespace bulkkot
