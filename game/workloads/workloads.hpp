#pragma once

#include "bulkkot/runtime/game.hpp"

// The scenes that `profile` measures, as defined in docs/performance.md.

namespace game {

/// Positions are defined for 1920x1080. This maps them to a frame of another size.
inline glm::vec2 get_layout_scale(glm::vec2 frame_size) {
    return frame_size / glm::vec2(1920, 1080);
}

bulkkot::SceneEntry create_sparks_workload(int count, float diameter);
bulkkot::SceneEntry create_swirl_workload(int count, float diameter);
bulkkot::SceneEntry create_smoke_workload(int count, float diameter);
bulkkot::SceneEntry create_sprites_workload(int count, float diameter);
bulkkot::SceneEntry create_effects_workload(int count, float max_diameter);
bulkkot::SceneEntry create_tiles_workload(int map_side, float tile_side);
bulkkot::SceneEntry create_labels_workload(int count, float text_size);
/// `count` plays of `effect`, scattered over the frame. Each restarts when it ends.
bulkkot::SceneEntry create_copies_workload(int count, const bulkkot::Effect& effect);

/// Returns the valid values of `--workload`.
std::vector<std::string> get_workload_names();
/// Returns `workload` at `diameter` on `path`. An unset argument expands to all default diameters, or to all
/// paths that support the workload.
std::vector<bulkkot::ScalableWorkload> create_workloads(std::string_view workload,
                                                        std::optional<double> diameter,
                                                        std::optional<bulkkot::ParticlePath> path);

}  // namespace game
