#pragma once

#include <functional>

#include "bulkkot/runtime/game.hpp"
#include "bulkkot/tools/progress_bar.hpp"

// The headless drivers. They never drop time or particles; a frame over the particle limit is an Error.

namespace bulkkot {

struct Instant {
    Duration time{};
    /// Simulated refresh rate, in Hz.
    double rate = 60;
};

/// Renders the frame at `instant` without the overlay, seeking if the scene can. `options` must already be
/// applied to `game`.
Image render_image(Game& game, const PlayOptions& options, Instant instant, const ProgressCallback& progress);

/// The frames at the multiples of 1/`rate` s in [from, to), so that ranges join exactly.
struct FrameRange {
    static constexpr std::int64_t max_frames = 1'000'000;

    [[nodiscard]] std::int64_t get_first_frame() const;
    [[nodiscard]] std::int64_t get_frame_count() const;

    std::filesystem::path output;
    Duration from{};
    Duration to{};
    double rate = 60;
};

/// Records `range` without the overlay. Throws Error on failure, and on a signal after saving the frames
/// rendered so far.
void render_video(Game& game, const PlayOptions& options, const FrameRange& range,
                  const ProgressCallback& progress);

}  // namespace bulkkot
