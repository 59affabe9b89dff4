#include "tools/offline.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "runtime/offline_renderer.hpp"
#include "tools/recording/recorder.hpp"

namespace bulkkot {
namespace {

Duration get_frame_time(const FrameRange& range, std::int64_t frame_index) {
    return from_seconds(static_cast<double>(range.get_first_frame() + frame_index) / range.rate);
}

/// Prefixes the message of an Error with the scene or file name, unless it already starts with it.
auto name_scene_in_errors(const PlayOptions& options, const auto& action) try {
    return action();
} catch (const Error& error) {
    if (options.scene.empty() || std::string_view(error.what()).starts_with(options.scene)) throw;
    throw Error(std::format("{}: {}", options.scene, error.what()));
}

/// Checks ten frames a second without rasterizing them, so that a video over the particle limit is rejected
/// before it is recorded. Only a scene that can seek is known to be cheap to run twice.
void check_particle_limit(SceneManager& scenes, const FrameRange& range) {
    if (!scenes.get_loop().seek({})) return;
    const std::int64_t stride = std::max<std::int64_t>(std::llround(range.rate / 10), 1);
    for (std::int64_t frame_index = 0; frame_index < range.get_frame_count(); frame_index += stride) {
        scenes.get_loop().run_until(get_frame_time(range, frame_index), 1);
        require_all_particles(scenes.draw(), scenes.get_loop().get_time());
    }
    scenes.restart(scenes.get_seed());
}

}  // namespace

Image render_image(Game& game, const PlayOptions& options, Instant instant,
                   const ProgressCallback& progress) {
    const HeadlessContext context;
    SceneManager scenes(game, options, false);
    OfflineRenderer renderer(context.get_device(), scenes, options.size, instant.rate);
    return name_scene_in_errors(options, [&] {
        renderer.try_seek(instant.time);
        while (!renderer.advance_toward(instant.time))
            progress(to_seconds(scenes.get_loop().get_time()) / to_seconds(instant.time));
        return read_image(renderer.draw_frame());
    });
}

std::int64_t FrameRange::get_first_frame() const {
    // The tolerance covers a decimal time that rounds to just after its frame.
    return std::llround(std::ceil(to_seconds(from) * rate - 1e-3));
}

std::int64_t FrameRange::get_frame_count() const {
    return FrameRange{{}, to, to, rate}.get_first_frame() - get_first_frame();
}

void render_video(Game& game, const PlayOptions& options, const FrameRange& range,
                  const ProgressCallback& progress) {
    const HeadlessContext context;
    SceneManager scenes(game, options, false);
    name_scene_in_errors(options, [&] { check_particle_limit(scenes, range); });
    OfflineRenderer renderer(context.get_device(), scenes, options.size, range.rate);
    Recorder recorder(range.output, options.size, range.rate, range.get_first_frame());

    // Play up to the start time, because seeking can differ in the last bit.
    std::int64_t frame_count = 0;
    while (frame_count < range.get_frame_count() && !SignalGuard::is_interrupted()) {
        progress(static_cast<double>(frame_count) / static_cast<double>(range.get_frame_count()));
        const Surface* surface = name_scene_in_errors(options, [&] {
            return renderer.advance_toward(get_frame_time(range, frame_count)) ? &renderer.draw_frame()
                                                                               : nullptr;
        });
        if (surface == nullptr) continue;
        recorder.add(*surface);
        ++frame_count;
    }
    const std::filesystem::path saved =
        frame_count > 0 ? recorder.finish(frame_count == range.get_frame_count()) : range.output;
    if (frame_count == range.get_frame_count()) return;
    const double next =
        std::floor(1e4 * static_cast<double>(range.get_first_frame() + frame_count) / range.rate) / 1e4;
    throw Error(
        std::format("{}: interrupted, with {} of {} frames saved. For the rest, give --from {}{}--seed {}{}.",
                    saved.string(), frame_count, range.get_frame_count(), format_number(next),
                    format_frame_path(range.output, 0) ? " and " : ", ", to_printable(scenes.get_seed()),
                    format_frame_path(range.output, 0) ? "" : " and another name"));
}

}  // namespace bulkkot
