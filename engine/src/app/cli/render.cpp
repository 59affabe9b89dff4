#include <print>

#include "app/cli/commands.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/tools/progress_bar.hpp"
#include "tools/offline.hpp"
#include "tools/recording/video_writer.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr double default_rate = 60;

/// Opens the file `play.scene`, and applies its seed and size to `play`.
SceneEntry open_document(Game& game, PlayOptions& play, bool has_explicit_size) {
    SceneEntry document = game.open_file(play.scene);
    // SceneManager opens the file too; the cached entry avoids reading it twice.
    game.open_file = [document](const fs::path&) { return SceneEntry(document); };
    if (is_replay_file(play.scene) && (play.settings || !play.assignments.empty()))
        throw UsageError(std::format("{} stores its own settings. Omit --set and --settings.", play.scene));
    if (document.seed && play.seed)
        throw UsageError(std::format("{} stores its own seed. Omit --seed.", play.scene));
    if (document.seed) play.seed = document.seed;
    if (!has_explicit_size) play.size = document.size.value_or(play.size);
    return document;
}

void save_image(Game& game, const PlayOptions& play, const RenderOptions& options,
                const SceneEntry& document) {
    if (options.from || options.to)
        throw UsageError(
            "--from and --to are for a video or a sheet. Give -o a name such as out.mp4 or frames/%04d.png, "
            "or use --at alone.");
    if (!options.at) throw UsageError("--at is required for an image. Give it in seconds.");
    require_distinct_from_inputs({options.output}, document, game);
    const Instant instant{from_seconds(*options.at), options.rate.value_or(default_rate)};
    const Image image = run_with_progress("Rendering", [&](const ProgressCallback& progress) {
        return render_image(game, play, instant, progress);
    });
    save_png(image, options.output);
}

void save_video(Game& game, const PlayOptions& play, const RenderOptions& options,
                const SceneEntry& document) {
    if (options.at) throw UsageError("--at is for an image. For a video, use --from and --to.");
    if (!options.to && !document.length)
        throw UsageError(std::format("--to is required, since {} has no end. Give one in seconds.",
                                     play.scene.empty() ? "the game" : play.scene));
    const FrameRange range{options.output, from_seconds(options.from.value_or(0)),
                           options.to ? from_seconds(*options.to) : *document.length,
                           get_playable_rate(options.output, options.rate.value_or(default_rate))};
    const std::int64_t frame_count = range.get_frame_count();
    if (frame_count < 1 || frame_count > FrameRange::max_frames)
        throw UsageError(std::format(
            "from {} to {} s there are {} frames, and a video takes 1 to {}. Change --from, --to or --fps.",
            to_seconds(range.from), to_seconds(range.to), std::max<std::int64_t>(frame_count, 0),
            format_thousands(FrameRange::max_frames)));
    std::vector<fs::path> outputs(format_frame_path(options.output, 0) ? static_cast<std::size_t>(frame_count)
                                                                       : 1);
    for (std::int64_t number = range.get_first_frame(); fs::path & output : outputs)
        output = format_frame_path(options.output, number++).value_or(options.output);
    require_distinct_from_inputs(outputs, document, game);
    run_with_progress("Recording",
                      [&](const ProgressCallback& progress) { render_video(game, play, range, progress); });
    std::println("{}: {} frames at {:.4g} a second, from the seed {}", options.output.string(), frame_count,
                 range.rate, to_printable(*play.seed));
}

}  // namespace

void run_render_command(Game& game, const Arguments& arguments) {
    PlayOptions play = arguments.play;
    apply_options(game, play);
    const SceneEntry document =
        find_scene(game, play.scene) ? SceneEntry() : open_document(game, play, arguments.has_explicit_size);
    if (!play.seed) play.seed = generate_seed();
    const RenderOptions& options = arguments.render;
    const bool is_sequence = format_frame_path(options.output, 0) && !options.at;
    if (get_extension(options.output) != ".png" || is_sequence)
        return save_video(game, play, options, document);
    save_image(game, play, options, document);
}

}  // namespace bulkkot
