#pragma once

#include "bulkkot/core/profiler.hpp"
#include "render/renderer.hpp"
#include "tools/offline.hpp"

namespace bulkkot {

struct BenchmarkOptions {
    glm::ivec2 size{1920, 1080};
    std::string seed = "profile";
    /// Scene time of the first frame. Frames are 1/60 s apart.
    Duration start = std::chrono::seconds(2);
    int frames = 60;
    /// The measurement stops after a frame that takes longer than this.
    Duration frame_timeout = Duration::max();
};

struct Timings {
    Profiler profiler;
    DrawStats last_stats{};
};

/// Measures whole frames off screen: update, submission and the wait for the GPU.
class FrameBenchmark {
public:
    FrameBenchmark(const Device& device, BenchmarkOptions options)
        : options_(std::move(options)), renderer_(device), target_(options_.size) {}

    [[nodiscard]] const Device& get_device() const { return renderer_.get_device(); }
    Timings measure(
        const SceneEntry& scene, ParticlePath path, const ProgressCallback& progress = [](double) {});
    [[nodiscard]] Image read_last_frame() const { return read_image(target_.get_surface()); }

private:
    BenchmarkOptions options_;
    Renderer renderer_;
    OffscreenSurface target_;
};

}  // namespace bulkkot
