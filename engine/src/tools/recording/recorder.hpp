#pragma once

#include <deque>
#include <future>

#include "gl/frame_reader.hpp"
#include "tools/recording/signal_guard.hpp"
#include "tools/recording/video_writer.hpp"

namespace bulkkot {

/// Passes rendered frames to a VideoWriter. Readback and encoding overlap the rendering of the next frame,
/// and only a few frames are buffered. Every member throws Error if the file cannot be written.
class Recorder {
public:
    /// Numbered PNGs start at `first_frame_number`.
    Recorder(const std::filesystem::path& output, glm::ivec2 size, double rate,
             std::int64_t first_frame_number = 0)
        : reader_(size),
          writer_(create_video_writer(output, size, rate)),
          next_frame_number_(first_frame_number) {}

    void add(const Surface& surface) { submit_frame(reader_.read_frame(surface)); }
    /// See `VideoWriter::finish`. Without this call, an MP4 or GIF is discarded.
    std::filesystem::path finish(bool is_complete = true);

private:
    void submit_frame(std::optional<Image> frame);
    void wait_for_writes(std::size_t max_pending_count);

    SignalGuard signal_guard_;
    FrameReader reader_;
    std::unique_ptr<VideoWriter> writer_;
    std::int64_t next_frame_number_;
    /// Declared last, so that pending writes complete before `writer_` is destroyed.
    std::deque<std::future<void>> writes_;
};

}  // namespace bulkkot
