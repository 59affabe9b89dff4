#pragma once

#include "gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "runtime/scene_manager.hpp"

namespace bulkkot {

/// Throws Error, naming `time` and the limits, if particles were left out of the frame or of a render target.
void require_all_particles(const CommandList& list, Duration time);

/// Draws the active scene at increasing times. An image depends only on its time, not on which other times
/// are drawn.
///
/// A frame may depend on earlier ones, through a render target or by having no background. The scene is
/// therefore drawn at 60 Hz from time 0 and, once a frame has such a dependency, at no other times.
class OfflineRenderer {
public:
    /// `display_rate` is the simulated refresh rate, in Hz.
    OfflineRenderer(const Device& device, SceneManager& scenes, glm::ivec2 size, double display_rate);

    /// Jumps to `time` if the scene can seek and later frames do not depend on its first frame.
    void try_seek(Duration time);
    /// Advances the scene toward `time` by at most one second. Returns whether `time` is reached.
    bool advance_toward(Duration time);
    /// Draws the frame at the scene's current time.
    const Surface& draw_frame();

private:
    void run_frame(Duration time);
    void flush_frame();

    SceneManager* scenes_;
    double display_rate_;
    OffscreenSurface target_;
    Renderer renderer_;
    /// `std::nullopt` if no frame can build on an earlier one.
    std::optional<Duration> next_fixed_frame_time_;
    std::optional<Duration> submitted_time_;
    /// The last frame, which is not rasterized if the next one replaces all that it writes.
    std::optional<CommandList> pending_frame_;
    bool accumulates_ = false;
};

}  // namespace bulkkot
