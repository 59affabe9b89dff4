#pragma once

#include "tools/profiling/limit_search.hpp"

namespace bulkkot {

/// The results of the `profile` command.
struct ProfileReport {
    std::string renderer;
    glm::ivec2 size;
    std::vector<ScalableWorkload> workloads;
    /// Sorted by workload, then by count.
    std::vector<LimitSearch::Run> runs;
    /// One per workload in a sweep; otherwise empty.
    std::vector<FrameTimeCurve> frame_time_curves{};
};

void print_json(const ProfileReport& report);
void print_csv(const ProfileReport& report);
void print_table(const ProfileReport& report);

}  // namespace bulkkot
