#pragma once

#include "bulkkot/ui/toast.hpp"
#include "runtime/scene_manager.hpp"
#include "tools/recording/recorder.hpp"
#include "window/frame_pacer.hpp"

namespace bulkkot {

/// Records the scene in the window. The game advances by one video frame per drawn frame, so a slow machine
/// slows the game and drops no frame.
class LiveRecording {
public:
    /// Starts a file with `extension` in the user's video directory, or stops recording, at the next frame.
    void toggle(const SceneManager& scenes, std::string_view extension);
    [[nodiscard]] bool is_active() const { return !file_.empty(); }
    [[nodiscard]] double get_seconds() const { return frame_count_ / rate_; }

    /// Returns the frames that the loop runs instead of `frames` while recording.
    FramePacer::Frames pace_frames(FramePacer::Frames frames, bool is_paused);
    /// Records `surface` if the scene `has_advanced`. A change of size ends the recording.
    void capture_frame(const Surface& surface, bool has_advanced, Toast& toast);
    /// Throws Error if the file cannot be completed.
    void finish();

private:
    std::filesystem::path file_;
    double rate_ = 60;
    glm::ivec2 size_{};
    std::unique_ptr<Recorder> recorder_;
    int frame_count_ = 0;
    Duration accumulator_{};
    bool is_stopping_ = false;
    bool is_saving_ = false;
};

}  // namespace bulkkot
