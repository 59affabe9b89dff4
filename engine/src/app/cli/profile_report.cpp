#include "app/cli/profile_report.hpp"

#include <nlohmann/json.hpp>

#include <format>
#include <print>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/csv.hpp"

namespace bulkkot {
namespace {

using OrderedJson = nlohmann::ordered_json;
using TimedRun = LimitSearch::Run;

double round_to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

OrderedJson get_diameter_json(const ScalableWorkload& workload) {
    if (!workload.diameter) return nullptr;
    return *workload.diameter == std::floor(*workload.diameter) ? OrderedJson(std::lround(*workload.diameter))
                                                                : OrderedJson(*workload.diameter);
}

OrderedJson create_row(const ProfileReport& report, const TimedRun& run) {
    const FrameSummary summary = run.timings.profiler.compute_summary();
    const DrawStats& stats = run.timings.last_stats;
    return {{"workload", report.workloads[run.workload_index].name},
            {"count", run.count},
            {"diameter", get_diameter_json(report.workloads[run.workload_index])},
            {"path", stats.get_main_path()},
            {"frames", run.timings.profiler.get_frames().size()},
            {"median_ms", round_to_thousandths(summary.p50)},
            {"p95_ms", round_to_thousandths(summary.p95)},
            {"p99_ms", round_to_thousandths(summary.p99)},
            {"one_percent_low_fps", round_to_thousandths(summary.one_percent_low)},
            {"particles", stats.live_particles},
            {"sprites", stats.sprites},
            {"draw_calls", stats.draw_calls},
            {"uploaded_bytes", stats.uploaded_bytes},
            {"gpu_bytes", stats.gpu_bytes},
            {"thinned", stats.thinned}};
}

std::string get_workload_title(const ScalableWorkload& workload) {
    return workload.diameter ? std::format("{} of {} px", workload.name, format_number(*workload.diameter))
                             : workload.name;
}

void print_limits(const ProfileReport& report) {
    const bool are_copies = !report.workloads.front().diameter;
    std::size_t width = 0;
    for (const ScalableWorkload& workload : report.workloads)
        width = std::max(width, get_workload_title(workload).size());
    std::print("Largest {}count that sustains each frame rate\n\n{:{}}  {:<9}  {:>13}  {:>13}\n",
               are_copies ? "copy " : "", "", width, "path", limit_rates[0], limit_rates[1]);
    for (std::size_t i = 0; i < report.workloads.size(); ++i) {
        std::print("{:{}}  {:<9}", get_workload_title(report.workloads[i]), width,
                   get_path_name(report.workloads[i].path));
        for (const int rate : limit_rates)
            std::print("  {:>13}", format_thousands(get_max_count(report.frame_time_curves[i], rate)));
        std::print("\n");
    }
}

void print_run(const ProfileReport& report, const TimedRun& run) {
    const FrameSummary summary = run.timings.profiler.compute_summary();
    const DrawStats& stats = run.timings.last_stats;
    std::print("{} × {}, {}, over {} frames\n\n", format_thousands(run.count),
               get_workload_title(report.workloads[run.workload_index]), stats.get_main_path(),
               run.timings.profiler.get_frames().size());
    std::print("  frame    p50 {:.2f} ms, p95 {:.2f}, p99 {:.2f}; 1% low {:.0f} frames a second\n",
               summary.p50, summary.p95, summary.p99, summary.one_percent_low);
    for (const auto& [processor, zones] :
         {std::pair("CPU", &summary.zones), std::pair("GPU", &summary.gpu_passes)}) {
        std::vector<std::string> times;
        for (const ZoneTime& zone : *zones)
            times.push_back(
                std::format("{}{} {:.2f}", zone.depth > 0 ? "of which " : "", zone.name, zone.milliseconds));
        std::print("  {} ms   {}\n", processor, join(times, ", "));
    }
    std::print(
        "  counts   {} particles, {} sprites, {} draw calls\n  bytes    {} uploaded a frame, {} on the GPU\n",
        format_thousands(stats.live_particles), format_thousands(stats.sprites), stats.draw_calls,
        format_thousands(stats.uploaded_bytes), format_thousands(stats.gpu_bytes));
    if (stats.thinned) std::print("  The particle limit was reached, so particles were thinned.\n");
}

}  // namespace

void print_json(const ProfileReport& report) {
    OrderedJson json{{"renderer", report.renderer}, {"runs", OrderedJson::array()}};
    for (const TimedRun& run : report.runs) {
        OrderedJson row = create_row(report, run);
        const FrameSummary summary = run.timings.profiler.compute_summary();
        for (const ZoneTime& zone : summary.zones)
            row["zones_ms"][zone.name] = round_to_thousandths(zone.milliseconds);
        for (const ZoneTime& pass : summary.gpu_passes)
            row["gpu_ms"][pass.name] = round_to_thousandths(pass.milliseconds);
        json["runs"].push_back(std::move(row));
    }
    for (std::size_t i = 0; i < report.frame_time_curves.size(); ++i) {
        const ScalableWorkload& workload = report.workloads[i];
        OrderedJson limit{{"workload", workload.name},
                          {"diameter", get_diameter_json(workload)},
                          {"path", get_path_name(workload.path)}};
        for (const int rate : limit_rates)
            limit[std::format("count_at_{}_fps", rate)] = get_max_count(report.frame_time_curves[i], rate);
        json["limits"].push_back(std::move(limit));
        if (workload.diameter == report.workloads.front().diameter)
            json["count_at_60_fps"] =
                std::max(json.value("count_at_60_fps", 0), get_max_count(report.frame_time_curves[i], 60));
    }
    std::print("{}\n", json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

void print_csv(const ProfileReport& report) {
    for (const TimedRun& run : report.runs) {
        const OrderedJson row = create_row(report, run);
        std::vector<std::string> keys;
        std::vector<std::string> cells;
        for (const auto& item : row.items()) {
            keys.push_back(item.key());
            const OrderedJson& value = item.value();
            cells.push_back(value.is_string() ? escape_csv_cell(value.get<std::string>())
                            : value.is_null() ? ""
                                              : value.dump());
        }
        if (&run == report.runs.data()) std::print("{}\n", join(keys, ","));
        std::print("{}\n", join(cells, ","));
    }
}

void print_table(const ProfileReport& report) {
    std::print("{}x{} on {}\n\n", report.size.x, report.size.y, report.renderer);
    // The sweep of an effect starts with one copy; that run is printed in full.
    if (report.frame_time_curves.empty() || !report.workloads.front().diameter)
        print_run(report, report.runs.front());
    if (report.frame_time_curves.empty()) return;
    if (!report.workloads.front().diameter) std::print("\n");
    print_limits(report);
}

}  // namespace bulkkot
