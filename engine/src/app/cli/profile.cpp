
#include <algorithm>
#include <format>

#include "app/cli/commands.hpp"
#include "app/cli/profile_report.hpp"
#include "bulkkot/core/error.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/tools/progress_bar.hpp"
#include "gl/headless_context.hpp"
#include "tools/profiling/trace.hpp"

namespace bulkkot {
namespace {

/// Prints the report first, so that it is not lost if an output file cannot be written.
void write_results(const ProfileOptions& profile, const ProfileReport& report,
                   const FrameBenchmark& benchmark, const Timings& last_timings) {
    (profile.json ? print_json : profile.csv ? print_csv : print_table)(report);
    if (profile.screenshot) save_png(benchmark.read_last_frame(), *profile.screenshot);
    if (profile.trace) write_file(*profile.trace, format_trace(last_timings.profiler));
}

/// Opens the scene or document `name`, and returns it as a workload whose only count is 1.
ScalableWorkload create_scene_workload(const std::string& name, const ProfileOptions& profile,
                                       const Game& game) {
    const std::optional<std::size_t> scene = find_scene(game, name);
    const SceneEntry entry = scene ? game.scenes[*scene] : game.open_file(name);
    for (const auto& output : {profile.screenshot, profile.trace}) {
        if (output) require_distinct_from_inputs({*output}, entry, game);
    }
    return {.name = name.empty() ? entry.title : name,
            .diameter = {},
            .path = profile.path.value_or(ParticlePath::automatic),
            .first_count = 1,
            .max_count = 1,
            .create_scene = [entry](int) { return SceneEntry(entry); }};
}

std::vector<ScalableWorkload> select_workloads(const std::string& scene, const ProfileOptions& profile,
                                               const Game& game) {
    std::vector<ScalableWorkload> workloads = profile.workloads;
    if (workloads.empty() || !scene.empty()) {
        // A named file is opened even if it supplies the workloads, so that no output replaces its inputs.
        ScalableWorkload workload = create_scene_workload(scene, profile, game);
        if (workloads.empty()) workloads.push_back(std::move(workload));
    }
    if (const ScalableWorkload& first = workloads.front(); profile.count > first.max_count)
        throw UsageError(std::format("--count cannot be {} for {}. Give at most {}{}.", *profile.count,
                                     first.name, first.max_count,
                                     first.max_count == 1 ? ", or change the scene with --set" : ""));
    return workloads;
}

}  // namespace

void run_profile_command(Game& game, const Arguments& arguments) {
    const ProfileOptions& profile = arguments.profile;
    apply_options(game, arguments.play);
    ProfileReport report{{}, arguments.play.size, select_workloads(arguments.play.scene, profile, game), {}};
    const HeadlessContext context;
    const Device& device = context.get_device();
    report.renderer = device.renderer;
    if (profile.path && !is_path_available(*profile.path, device, report.size)) {
        throw Error(
            std::format("--path {} needs OpenGL 4.3 with large buffers{}, and the renderer is {} with OpenGL "
                        "{}.{}. Use --path auto.",
                        get_path_name(*profile.path), profile.path == ParticlePath::tiled ? " on a GPU" : "",
                        device.renderer, device.version.x, device.version.y));
    }

    const ScalableWorkload& first = report.workloads.front();
    const bool is_sweep = !profile.count && first.max_count > 1;
    const BenchmarkOptions options{.size = report.size,
                                   .seed = arguments.play.seed.value_or(BenchmarkOptions().seed),
                                   .frames = profile.frame_count.value_or(is_sweep ? 9 : 60)};
    if (is_sweep) {
        LimitSearch search(device, report.workloads, options);
        for (ProgressBar progress("Finding the limit"); !search.is_done(); search.step())
            progress(search.get_progress());
        report.workloads = search.get_workloads();
        report.runs = search.get_runs();
        for (std::size_t i = 0; i < report.workloads.size(); ++i)
            report.frame_time_curves.push_back(search.get_curve(i));
        std::ranges::sort(report.runs, {},
                          [](const auto& run) { return std::pair(run.workload_index, run.count); });
        write_results(profile, report, search.get_benchmark(), search.get_runs().back().timings);
    } else {
        FrameBenchmark benchmark(device, options);
        const int count = profile.count.value_or(1);
        report.runs.push_back({0, count, run_with_progress("Timing", [&](const ProgressCallback& progress) {
                                   return benchmark.measure(first.create_scene(count), first.path, progress);
                               })});
        write_results(profile, report, benchmark, report.runs.back().timings);
    }
}

}  // namespace bulkkot
