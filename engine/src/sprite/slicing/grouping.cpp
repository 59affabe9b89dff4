#include <map>
#include <numeric>
#include <optional>

#include "sprite/slicing/pixel_utils.hpp"
#include "sprite/slicing/stages.hpp"

namespace bulkkot {
namespace {

// Fractions of the median component's mass.
constexpr double noise_mass_fraction = 0.01;
constexpr double detail_mass_fraction = 0.05;
constexpr double body_mass_fraction = 0.25;

double get_rect_distance(const PixelRect& first, const PixelRect& second) {
    return glm::length(glm::dvec2(glm::max(-first.get_intersection(second).size(), 0)));
}

int get_rect_area(const PixelRect& rect) {
    return rect.empty() ? 0 : rect.size().x * rect.size().y;
}

/// A uniform grid of buckets for nearest-component queries.
class SpatialIndex {
public:
    struct Match {
        std::uint32_t component;
        double gap;
    };

    SpatialIndex(std::span<const Blob> components, int search_radius)
        : components_(components),
          search_radius_(search_radius),
          cell_size_(std::max(search_radius, 8)),
          grid_{{0, 0}, compute_bounds(components, &Blob::core).max / cell_size_ + 1},
          buckets_(static_cast<std::size_t>(get_rect_area(grid_))) {}

    void add(std::uint32_t component) {
        for_each_pixel(get_cell_range(components_[component].core),
                       [&](glm::ivec2 cell) { buckets_[get_bucket_index(cell)].push_back(component); });
    }

    /// Returns the nearest component within the search radius that satisfies `is_candidate`.
    [[nodiscard]] std::optional<Match> find_nearest(std::uint32_t component, const auto& is_candidate) const {
        const PixelRect core = components_[component].core;
        std::optional<Match> found;
        for_each_pixel(get_cell_range(core.get_expanded(search_radius_)), [&](glm::ivec2 cell) {
            for (const std::uint32_t other : buckets_[get_bucket_index(cell)]) {
                // The distance between centers breaks ties between overlapping boxes.
                const double gap =
                    get_rect_distance(core, components_[other].core) +
                    0.01 * glm::length(glm::dvec2(core.get_center() - components_[other].core.get_center()));
                if (other != component && gap < (found ? found->gap : search_radius_) &&
                    is_candidate(components_[other]))
                    found = {other, gap};
            }
        });
        return found;
    }

private:
    [[nodiscard]] PixelRect get_cell_range(const PixelRect& area) const {
        return PixelRect{area.min / cell_size_, area.max / cell_size_ + 1}.get_intersection(grid_);
    }
    [[nodiscard]] std::size_t get_bucket_index(glm::ivec2 cell) const {
        const int offset = cell.y * grid_.max.x + cell.x;
        return static_cast<std::size_t>(offset);
    }

    std::span<const Blob> components_;
    int search_radius_;
    int cell_size_;
    PixelRect grid_;
    std::vector<std::vector<std::uint32_t>> buckets_;
};

constexpr auto accept_any = [](const Blob&) { return true; };

/// Typical component size and spacing of a sheet, against which gaps are measured.
struct GapStatistics {
    explicit GapStatistics(const ConnectedComponents& components)
        : typical(components.get_median_component()),
          side(std::max(typical.core.size().x, typical.core.size().y)),
          gap(side) {
        const std::span<const Blob> blobs = components.get_components();
        SpatialIndex nearby(blobs, 2 * side);
        std::vector<std::uint32_t> bodies;
        for (std::uint32_t i = 0; i < blobs.size(); ++i) {
            if (blobs[i].mass >= body_mass_fraction * typical.mass) nearby.add(bodies.emplace_back(i));
        }
        std::vector<double> nearest_gaps;
        std::vector<double> similar_gaps;
        for (const std::uint32_t i : bodies) {
            const auto is_similar = [&](const Blob& other) { return other.is_similar_to(blobs[i]); };
            if (const auto found = nearby.find_nearest(i, accept_any)) nearest_gaps.push_back(found->gap);
            if (const auto found = nearby.find_nearest(i, is_similar)) similar_gaps.push_back(found->gap);
        }
        has_repeats = 10 * similar_gaps.size() >= 7 * bodies.size();
        if (!nearest_gaps.empty()) gap = get_median(has_repeats ? similar_gaps : nearest_gaps);
    }

    /// Returns whether `component` belongs to `group`, whose member `heavier` is `distance` away.
    [[nodiscard]] bool should_merge(const Blob& component, const Blob& heavier, const ComponentGroup& group,
                                    double distance) const {
        const double mass_fraction = component.mass / std::max(group.mass, 1e-9);
        if (5 * get_rect_area(component.core.get_intersection(group.core)) >=
            3 * get_rect_area(component.core))
            return true;
        if (mass_fraction < noise_mass_fraction) return true;
        if (mass_fraction < detail_mass_fraction) return distance <= std::max(1.2 * gap, 0.2 * side);
        if (mass_fraction < body_mass_fraction) return distance <= 0.55 * gap;
        // Merges a floating head or a staff with its body, but not two vertically stacked characters.
        const glm::dvec2 joined(component.core.get_union(group.core).size());
        return has_repeats && 2.5 * distance <= gap && !component.is_similar_to(heavier) &&
               std::max(joined.x, joined.y) <= (mass_fraction < 0.6 ? 3 : 2.2) * std::min(joined.x, joined.y);
    }

    Blob typical;
    int side;
    /// Median gap between two frames.
    double gap;
    /// Whether most bodies have a similar one nearby, as in an animation.
    bool has_repeats = false;
};

/// The groups of one row, ordered by left edge.
class Row {
public:
    /// Returns false if `core` overlaps a group of the row horizontally by more than half.
    [[nodiscard]] bool can_insert(const PixelRect& core) const {
        const auto overlaps = [&](const ComponentGroup* other) {
            return 2 * core.get_intersection(other->core).size().x >
                   std::min(core.size().x, other->core.size().x);
        };
        const auto after = groups.lower_bound(core.min.x);
        return (after == groups.end() || !overlaps(after->second)) &&
               (after == groups.begin() || !overlaps(std::prev(after)->second));
    }
    void add(ComponentGroup* group) {
        groups.emplace(group->core.min.x, group);
        bottom = std::max(bottom, group->core.max.y);
    }

    std::multimap<int, ComponentGroup*> groups;
    int bottom = 0;
};

}  // namespace

std::vector<ComponentGroup> group_components(const ConnectedComponents& components) {
    const std::span<const Blob> blobs = components.get_components();
    const GapStatistics statistics(components);
    std::vector<std::uint32_t> order(blobs.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return blobs[i].mass; });

    SpatialIndex heavier(blobs, statistics.side);
    std::vector<ComponentGroup> groups;
    std::vector<std::size_t> group_indices(blobs.size());
    for (const std::uint32_t i : order) {
        const auto nearby = heavier.find_nearest(i, accept_any);
        const bool should_merge =
            nearby && statistics.should_merge(blobs[i], blobs[nearby->component],
                                              groups[group_indices[nearby->component]], nearby->gap);
        const bool is_noise = blobs[i].mass < noise_mass_fraction * statistics.typical.mass;
        if (!nearby && is_noise) continue;
        group_indices[i] = should_merge || is_noise ? group_indices[nearby->component] : groups.size();
        groups.resize(std::max(groups.size(), group_indices[i] + 1));
        groups[group_indices[i]].merge(blobs[i]);
        groups[group_indices[i]].components.push_back(i);
        if (!is_noise) heavier.add(i);
    }
    for (ComponentGroup& group : groups) std::ranges::sort(group.components);
    return groups;
}

std::vector<ComponentGroup> make_singleton_groups(const ConnectedComponents& components) {
    std::vector<ComponentGroup> groups;
    for (std::uint32_t i = 0; const Blob& component : components.get_components())
        groups.push_back({component, {i++}});
    return groups;
}

std::vector<Pose> sort_into_rows(std::vector<ComponentGroup> groups) {
    // In a single-row strip, a jump may place a pose entirely above its neighbors.
    std::ranges::stable_sort(groups, {}, [](const ComponentGroup& group) { return group.core.min.x; });
    const auto overlap = [](const ComponentGroup& first, const ComponentGroup& next) {
        return first.core.max.x > next.core.min.x;
    };
    const bool is_strip = std::ranges::adjacent_find(groups, overlap) == groups.end();

    std::ranges::stable_sort(groups, {},
                             [](const ComponentGroup& group) { return group.core.get_center().y; });
    std::vector<Row> rows(1);
    for (ComponentGroup& group : groups) {
        const bool fits_row = rows.back().can_insert(group.core) &&
                              group.core.min.y + group.core.size().y / 4 < rows.back().bottom;
        (is_strip || fits_row || rows.back().groups.empty() ? rows.back() : rows.emplace_back()).add(&group);
    }

    std::vector<Pose> poses;
    for (int row_index = 0; const Row& row : rows) {
        for (const auto& [left, group] : row.groups) poses.push_back({std::move(*group), row_index});
        ++row_index;
    }
    return poses;
}

}  // namespace bulkkot
