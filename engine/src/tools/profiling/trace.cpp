#include "tools/profiling/trace.hpp"

#include <nlohmann/json.hpp>

namespace bulkkot {

std::string format_trace(const Profiler& profiler) {
    using Json = nlohmann::json;
    enum Track : int { cpu = 1, gpu };
    Json events = Json::array();
    for (const auto& [track, name] : {std::pair(cpu, "CPU"), std::pair(gpu, "GPU")})
        events.push_back(
            {{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", track}, {"args", {{"name", name}}}});
    const auto add = [&](Track track, const ProfileSpan& span, Duration from) {
        // Rounding the ends, and not the lengths, keeps each span within its parent.
        const auto microseconds = [&](Duration time) { return std::llround(1e6 * to_seconds(from + time)); };
        events.push_back({{"name", span.name},
                          {"ph", "X"},
                          {"pid", 1},
                          {"tid", track},
                          {"ts", microseconds(span.start)},
                          {"dur", microseconds(span.start + span.duration) - microseconds(span.start)}});
    };
    Duration gpu_end_time{};
    for (const Profiler::Frame& frame : profiler.get_frames()) {
        add(cpu, {"frame", frame.start, frame.work}, {});
        for (const ProfileSpan& zone : frame.zones) add(cpu, zone, {});
        // GPU timestamps use another clock, so passes are positioned relative to the start of their frame.
        const Duration from = std::max(frame.start, gpu_end_time);
        for (const ProfileSpan& pass : frame.gpu_passes) {
            add(gpu, pass, from);
            gpu_end_time = from + pass.start + pass.duration;
        }
    }
    return Json{{"traceEvents", std::move(events)}}.dump(-1, ' ', false, Json::error_handler_t::replace) +
           '\n';
}

}  // namespace bulkkot
