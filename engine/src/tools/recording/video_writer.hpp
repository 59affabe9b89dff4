#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// Writes the frames of a recording. An existing file is replaced only when `finish` succeeds.
class VideoWriter {
public:
    virtual ~VideoWriter() = default;

    /// Returns the maximum number of concurrent calls of `add`.
    [[nodiscard]] virtual unsigned get_max_concurrency() const { return 1; }
    virtual void add(std::int64_t number, const Image& frame) = 0;
    /// Returns the path written. An incomplete video gets another name if the requested one exists.
    virtual std::filesystem::path finish(bool is_complete) = 0;
};

/// Creates an MP4, GIF or PNG sequence writer for the name `output`. Throws Error if it is not writable.
std::unique_ptr<VideoWriter> create_video_writer(const std::filesystem::path& output, glm::ivec2 size,
                                                 double rate);

/// Returns the rate nearest to `rate` that the format supports. A GIF delay is 2 or more centiseconds.
double get_playable_rate(const std::filesystem::path& output, double rate);

/// Substitutes `number` for "%d" or "%04d". Returns `std::nullopt` unless `pattern` is such a PNG name.
std::optional<std::filesystem::path> format_frame_path(const std::filesystem::path& pattern,
                                                       std::int64_t number);

}  // namespace bulkkot
