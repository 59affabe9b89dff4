#include <algorithm>
#include <array>
#include <ranges>

#include "bulkkot/render/particle_path.hpp"
#include "game/workloads/workloads.hpp"

namespace game {
namespace {

using bulkkot::ParticlePath;

struct WorkloadType {
    std::string name;
    bulkkot::SceneEntry (*create_scene)(int count, float diameter);
    std::vector<double> diameters;
    int max_count;
    bool can_splat;
};

std::array<WorkloadType, 7> get_workload_types() {
    return {{{"sparks", create_sparks_workload, {2, 8, 20}, 1'000'000'000, true},
             {"swirl", create_swirl_workload, {2, 8, 20}, 100'000'000, true},
             {"smoke", create_smoke_workload, {32}, 100'000'000, false},
             {"sprites", create_sprites_workload, {32}, 10'000'000, false},
             {"effects", create_effects_workload, {5}, 100'000, false},
             {"tiles", create_tiles_workload, {32}, 4096, false},
             {"labels", create_labels_workload, {14}, 1'000'000, false}}};
}

}  // namespace

std::vector<std::string> get_workload_names() {
    return {std::from_range, std::views::transform(get_workload_types(), &WorkloadType::name)};
}

std::vector<bulkkot::ScalableWorkload> create_workloads(std::string_view workload,
                                                        std::optional<double> diameter,
                                                        std::optional<ParticlePath> path) {
    const std::array types = get_workload_types();
    const WorkloadType& type = *std::ranges::find(types, workload, &WorkloadType::name);
    std::vector<bulkkot::ScalableWorkload> workloads;
    for (const double size : diameter ? std::vector{*diameter} : type.diameters) {
        for (const ParticlePath candidate_path :
             path ? std::vector{*path}
                  : std::vector{ParticlePath::instanced, ParticlePath::splat, ParticlePath::tiled}) {
            if (candidate_path == ParticlePath::splat && (!type.can_splat || size > bulkkot::max_splat_span))
                continue;
            // Large particles start at a low count, so that the first frame is short.
            const int first_count = std::min(1000, static_cast<int>(4e6 / std::max(size * size, 1.0)) + 1);
            // Workloads are not thinned, so reject a count whose frame would take hours.
            const auto max_count = static_cast<int>(std::min<double>(type.max_count, 1e11 / (size * size)));
            workloads.push_back({std::string(workload), size, candidate_path, first_count, max_count,
                                 [create_scene = type.create_scene, size](int count) {
                                     return create_scene(count, static_cast<float>(size));
                                 }});
        }
    }
    return workloads;
}

}  // namespace game
