#pragma once

#include <filesystem>
#include <map>

#include "bulkkot/ui/ui_context.hpp"
#include "render/renderer.hpp"
#include "runtime/scene_manager.hpp"
#include "tools/profiling/limit_search.hpp"
#include "ui/live_recording.hpp"
#include "ui/timing_view.hpp"
#include "window/frame_pacer.hpp"

namespace bulkkot {

inline constexpr const char* thinning_message = "At the particle limit: particles are thinned.";

/// The state that the overlay displays and edits.
struct OverlayState {
    SceneManager scenes;
    Renderer renderer;
    FramePacer pacer;
    std::filesystem::path settings_file;
    /// The parameters as this window last loaded or saved them, for each settings file.
    std::map<std::filesystem::path, Parameters::Snapshot> settings_baselines{};
    UiContext ui{};
    Profiler profiler{};
    /// The displayed summary of `profiler`, and the time at which it was computed.
    FrameSummary summary{};
    Duration summary_time{};
    TimingView timing_view{};
    std::optional<LimitSearch> limit_search{};
    LiveRecording recording{};
    DrawStats last_stats{};
    int display_rate = 0;
    /// Set it to commit the text of the active field in the next frame.
    bool should_commit_typing = false;
};

}  // namespace bulkkot
