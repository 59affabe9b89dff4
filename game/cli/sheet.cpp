#include <nlohmann/json.hpp>

#include <format>
#include <print>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/sprite/animation.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "bulkkot/tools/progress_bar.hpp"
#include "game/cli/commands.hpp"
#include "game/sheet_viewer/sheet_description.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using bulkkot::Sheet;
using Json = nlohmann::ordered_json;

void print_json(const Sheet& sheet) {
    Json frames = Json::array();
    for (const bulkkot::Frame& frame : sheet.frames) {
        frames.push_back({{"name", frame.name},
                          {"size", {frame.size.x, frame.size.y}},
                          {"pivot", {frame.get_pivot_pixel().x, frame.get_pivot_pixel().y}}});
    }
    Json clips = Json::array();
    for (const bulkkot::Clip& clip : sheet.clips) {
        std::vector<long long> durations;
        for (const std::size_t frame : clip.get_cycle_frames())
            durations.push_back(std::llround(1000 * bulkkot::to_seconds(sheet.frames[frame].duration)));
        clips.push_back(
            {{"name", clip.name}, {"frames", clip.get_cycle_frames()}, {"durations_ms", durations}});
    }
    const Json document{{"frames", std::move(frames)}, {"clips", std::move(clips)}};
    std::print("{}\n", document.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_summary(const Sheet& sheet, const fs::path& file) {
    constexpr std::size_t max_listed_clips = 40;
    constexpr std::size_t max_name_width = 32;
    std::print("{}: {}\n\n", file.string(), describe_sheet(sheet));
    const std::span listed = std::span(sheet.clips).first(std::min(sheet.clips.size(), max_listed_clips));
    std::size_t width = 4;
    for (const bulkkot::Clip& clip : listed) width = std::clamp(clip.name.size(), width, max_name_width);
    std::print("{:{}}  frames  seconds    fps  plays\n", "clip", width);
    for (const bulkkot::Clip& clip : listed) {
        const bulkkot::Animation animation(sheet, clip);
        std::print("{:{}}  {:6}  {:7.2f}  {:5.1f}  {}\n", bulkkot::to_printable(clip.name), width,
                   clip.frames.size(), bulkkot::to_seconds(animation.get_cycle_duration()),
                   animation.get_frame_rate(), describe_playback(clip));
    }
    if (listed.size() < sheet.clips.size())
        std::print("and {} more, which --json lists\n", sheet.clips.size() - listed.size());
}

}  // namespace

void run(const SheetCommand& command) {
    const Sheet sheet = load_sheet(command.file, bulkkot::SliceOptions{command.grid, !command.grid});
    if (command.grid && !sheet.is_sliced) {
        throw bulkkot::UsageError(
            std::format("--grid slices a bare image, but {} defines its own frames. Omit --grid.",
                        command.file.string()));
    }
    if (command.export_file) export_sheet(sheet, *command.export_file);
    if (command.frames) {
        bulkkot::ProgressBar progress("Writing frames");
        export_frames(sheet, *command.frames, std::ref(progress));
    }
    if (command.json) return print_json(sheet);
    print_summary(sheet, command.file);
    if (command.export_file)
        std::print("\nWrote {} and {}\n", command.export_file->string(),
                   bulkkot::get_page_file(*command.export_file).string());
    if (command.frames) std::print("\nWrote the frames to {}\n", command.frames->string());
}

}  // namespace game
