#include <algorithm>
#include <map>
#include <numeric>

#include "sprite/slicing/stages.hpp"

namespace bulkkot {
namespace {

constexpr int min_pitch = 4;

/// Returns the number of `boxes` that each line perpendicular to `axis` crosses.
std::vector<int> count_crossings(int length, int axis, const std::vector<PixelRect>& boxes) {
    std::vector<int> counts(static_cast<std::size_t>(length) + 2);
    for (const PixelRect& box : boxes) {
        ++counts[static_cast<std::size_t>(box.min[axis]) + 1];
        --counts[static_cast<std::size_t>(box.max[axis])];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

/// Returns the number of cells along `axis`: the division with the most occupied strips, and then with the
/// best centered contents.
int count_strips(int axis, glm::ivec2 size, const std::vector<PixelRect>& components,
                 const std::vector<PixelRect>& groups) {
    const std::vector<int> component_crossings = count_crossings(size[axis], axis, components);
    const std::vector<int> group_crossings = count_crossings(size[axis], axis, groups);
    std::tuple<std::ptrdiff_t, double, int> best{0, 0, 1};
    for (int count = 1; count <= std::max(size[axis] / min_pitch, 1); ++count) {
        const UniformGrid grid{size, glm::ivec2(count)};
        int split_components = 0;
        std::size_t split_groups = 0;
        for (int line = 1; line < count && split_components == 0; ++line) {
            const auto coordinate = static_cast<std::size_t>(grid.get_corner(glm::ivec2(line))[axis]);
            split_components += component_crossings[coordinate];
            split_groups += static_cast<std::size_t>(group_crossings[coordinate]);
        }
        if (split_components > 0 || 2 * split_groups > groups.size()) continue;

        std::vector<PixelRect> strips(static_cast<std::size_t>(count));
        for (const PixelRect& component : components) {
            PixelRect& strip = strips[static_cast<std::size_t>(grid.find_cell(component)[axis])];
            strip = strip.get_union(component);
        }
        const double pitch = grid.get_pitch()[axis];
        double center_error = 0;
        for (double strip_center = pitch / 2; const PixelRect& strip : strips) {
            if (!strip.empty()) center_error += std::abs((strip.min + strip.max)[axis] / 2.0 - strip_center);
            strip_center += pitch;
        }
        // Many divisions avoid sparse particles, but only the correct one centers each burst.
        const bool is_scatter = groups.front().size()[axis] < pitch / 8;
        if (is_scatter && center_error > (size[axis] % count == 0 ? 0.05 : 0.02) * size[axis]) continue;
        const std::ptrdiff_t filled = count - std::ranges::count_if(strips, &PixelRect::empty);
        const double cost = center_error / static_cast<double>(filled) +
                            (size[axis] % count == 0 ? 0 : pitch / 8) +
                            0.2 * pitch * static_cast<double>(count - filled) / static_cast<double>(filled);
        best = std::max(best, {filled, -cost, count});
    }
    return std::get<2>(best);
}

/// Returns the groups keyed by (row, column).
auto bucket_by_cell(const UniformGrid& grid, const std::vector<ComponentGroup>& groups) {
    std::map<std::pair<int, int>, std::vector<const ComponentGroup*>> cells;
    for (const ComponentGroup& group : groups) {
        const glm::ivec2 cell = grid.find_cell(group.core);
        cells[{cell.y, cell.x}].push_back(&group);
    }
    return cells;
}

/// Returns whether a cell contains several frames, as opposed to the parts or particles of one.
bool is_crowded(std::vector<const ComponentGroup*> groups, bool is_ambiguous) {
    std::ranges::stable_sort(groups, std::greater(), &ComponentGroup::mass);
    const auto large_count = std::ranges::count_if(
        groups, [&](const ComponentGroup* candidate) { return candidate->mass > 0.35 * groups[0]->mass; });
    if (is_ambiguous) return groups.size() > 1 && groups[1]->mass > 0.15 * groups[0]->mass;
    double covered = 0;
    for (const ComponentGroup* group : groups) covered += 1.0 * group->core.size().x * group->core.size().y;
    const glm::dvec2 extent(compute_bounds(groups, &ComponentGroup::core).size());
    return covered > 0.25 * extent.x * extent.y &&
           (large_count > 3 || (large_count > 1 && groups[0]->is_similar_to(*groups[1])));
}

}  // namespace

bool UniformGrid::has_regular_cells() const {
    return size % cells == glm::ivec2(0) ||
           (cells.x > 1 && cells.y > 1 && std::abs(get_pitch().x - get_pitch().y) < 0.01);
}

std::optional<UniformGrid> detect_uniform_grid(glm::ivec2 size, const ConnectedComponents& components,
                                               const std::vector<ComponentGroup>& groups) {
    const double min_mass = 0.01 * components.get_median_component().mass;
    std::vector<PixelRect> component_cores;
    for (const Blob& component : components.get_components()) {
        if (component.mass >= min_mass) component_cores.push_back(component.core);
    }
    std::vector<PixelRect> group_cores(groups.size());
    std::ranges::transform(groups, group_cores.begin(), &ComponentGroup::core);
    const UniformGrid grid{size,
                           {count_strips(0, size, component_cores, group_cores),
                            count_strips(1, size, component_cores, group_cores)}};

    const auto cells = bucket_by_cell(grid, groups);
    const glm::dvec2 pitch = grid.get_pitch();
    const bool is_ambiguous = !grid.has_regular_cells() || cells.size() < 3 ||
                              std::max(pitch.x, pitch.y) > 2.2 * std::min(pitch.x, pitch.y);
    const auto crowded_count =
        std::ranges::count_if(cells, [&](const auto& cell) { return is_crowded(cell.second, is_ambiguous); });
    const std::ptrdiff_t allowed = is_ambiguous ? 0 : 3 * std::ssize(cells) / 10;
    return crowded_count <= allowed ? std::optional(grid) : std::nullopt;
}

std::vector<Pose> merge_by_cell(const UniformGrid& grid, const std::vector<ComponentGroup>& groups) {
    std::vector<Pose> poses;
    for (const auto& [cell, cell_groups] : bucket_by_cell(grid, groups)) {
        ComponentGroup& merged = poses.emplace_back(Pose{{}, cell.first}).group;
        for (const ComponentGroup* group : cell_groups) {
            merged.merge(*group);
            merged.components.append_range(group->components);
        }
        std::ranges::sort(merged.components);
    }
    const double max_mass =
        std::ranges::max_element(poses, {}, [](const Pose& pose) { return pose.group.mass; })->group.mass;
    std::erase_if(poses, [&](const Pose& pose) { return pose.group.mass < max_mass / 1000; });
    return poses;
}

}  // namespace bulkkot
