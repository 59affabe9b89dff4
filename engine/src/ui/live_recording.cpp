#include "ui/live_recording.hpp"

#include <utility>

#include "bulkkot/io/files.hpp"
#include "runtime/user_files.hpp"

namespace bulkkot {

void LiveRecording::toggle(const SceneManager& scenes, std::string_view extension) {
    if (is_active()) {
        is_stopping_ = true;
        return;
    }
    file_ = create_user_file_path(scenes.get_game(), "Videos", scenes.get_entry().name, extension);
    rate_ = extension == ".gif" ? 25 : 60;
}

FramePacer::Frames LiveRecording::pace_frames(FramePacer::Frames frames, bool is_paused) {
    const Duration length = from_seconds(1 / rate_);
    accumulator_ = std::min(accumulator_ + frames.count * frames.length, 2 * length);
    // Allow half a frame of tolerance, or a display near the video's rate would often skip a frame.
    const bool is_due = accumulator_ >= length / 2 && !is_paused;
    if (is_due) accumulator_ -= length;
    return {is_due ? 1 : 0, length, frames.wall_interval};
}

void LiveRecording::capture_frame(const Surface& surface, bool has_advanced, Toast& toast) {
    if (!is_active()) return;
    const bool has_succeeded = toast.try_run([&] {
        const bool is_resized = recorder_ && surface.size != size_;
        if (is_stopping_ || is_resized) {
            // Finishing can take seconds, so show a message for one frame first.
            if (!std::exchange(is_saving_, true)) return toast.show_message("Saving the video");
            const std::string message =
                frame_count_ > 0 ? "Saved " + abbreviate_home(file_) : "Nothing was recorded";
            finish();
            return toast.show_message(is_resized ? "Resizing the scene ended the recording. " + message
                                                 : message);
        }
        if (!recorder_) {
            recorder_ = std::make_unique<Recorder>(file_, size_ = surface.size, rate_);
            toast.show_message("Recording. F9 stops it.");
        }
        if (!has_advanced) return;
        recorder_->add(surface);
        ++frame_count_;
    });
    if (!has_succeeded) *this = {};
}

void LiveRecording::finish() {
    const LiveRecording ended = std::exchange(*this, {});
    if (ended.frame_count_ > 0) ended.recorder_->finish();
}

}  // namespace bulkkot
