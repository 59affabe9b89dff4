#include "tools/profiling/frame_benchmark.hpp"

#include "gl/gpu_timer.hpp"
#include "runtime/loop.hpp"

namespace bulkkot {

Timings FrameBenchmark::measure(const SceneEntry& scene, ParticlePath path,
                                const ProgressCallback& progress) {
    const Duration frame_length = from_seconds(1.0 / 60);
    Assets assets;
    Loop loop(scene.open({options_.seed, options_.size, assets.atlas, false}), options_.size);
    Timings timings{Profiler(static_cast<std::size_t>(options_.frames))};
    Profiler& profiler = timings.profiler;
    loop.profiler = &profiler;
    renderer_.particle_path = path;
    renderer_.timer = nullptr;

    // An untimed frame compiles the shaders and uploads the atlas.
    const FrameSink submit = [&](const CommandList& list) {
        timings.last_stats = renderer_.draw(list, target_.get_surface());
    };
    loop.run_frame({options_.start - frame_length, frame_length}, assets, submit);
    finish_drawing();

    GpuTimer timer(get_device());
    renderer_.timer = &timer;
    for (int frame = 0; frame < options_.frames &&
                        (frame == 0 || profiler.get_frames().back().work <= options_.frame_timeout);
         ++frame) {
        progress(static_cast<double>(frame) / options_.frames);
        profiler.begin_frame();
        const FrameResult result = loop.run_frame({frame_length}, assets, submit);
        timer.end_frame(profiler.get_frame_number());
        {
            const Zone zone(&profiler, "wait");
            finish_drawing();
        }
        profiler.end_frame(result.tick_count);
        timer.report_finished_frames(profiler);
    }
    renderer_.timer = nullptr;
    return timings;
}

}  // namespace bulkkot
