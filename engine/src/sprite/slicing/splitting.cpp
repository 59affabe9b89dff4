#include <numeric>
#include <optional>
#include <ranges>

#include "sprite/slicing/pixel_utils.hpp"
#include "sprite/slicing/stages.hpp"

namespace bulkkot {
namespace {

constexpr int min_grid_pitch = 8;
/// A component at least this many cells long contains more than one pose.
constexpr double min_merged_cells = 1.4;

glm::ivec2 make_axis_vector(int axis, int distance) {
    return axis == 0 ? glm::ivec2(distance, 0) : glm::ivec2(0, distance);
}

/// Returns, for each line perpendicular to `axis`, the number of similar adjacent pixel pairs that it
/// separates.
std::vector<int> count_links(const Image& image, int axis) {
    std::vector<int> link_counts(static_cast<std::size_t>(image.size()[axis]));
    const glm::ivec2 step = make_axis_vector(axis, 1);
    for_each_pixel({step, image.size()}, [&](glm::ivec2 position) {
        const Pixel pixel = image[position];
        const Pixel previous = image[position - step];
        if (pixel.a >= solid_alpha && previous.a >= solid_alpha && get_color_distance(pixel, previous) < 24)
            ++link_counts[static_cast<std::size_t>(position[axis])];
    });
    return link_counts;
}

/// Returns the mean difference between `content` and its copy moved by `shift`, over a sample of pixels.
double measure_shift_difference(const Image& image, const PixelRect& content, glm::ivec2 shift) {
    const glm::ivec2 size = content.size() - shift;
    const int count = size.x * size.y;
    double sum = 0;
    int sample_count = 1;
    for (int i = 0; i < count; i += count / 40'000 * 2 + 1) {
        const glm::ivec2 position = content.min + glm::ivec2(i % size.x, i / size.x);
        const int solid =
            (image[position].a >= solid_alpha ? 1 : 0) + (image[position + shift].a >= solid_alpha ? 1 : 0);
        if (solid > 0) ++sample_count;
        sum += solid == 2 ? std::min(get_color_distance(image[position], image[position + shift]), 128)
                          : 128 * solid;
    }
    return sum / sample_count;
}

/// The lines between grid cells along one axis.
struct GridLines {
    std::vector<int> lines;
    /// Links that the lines cut, relative to the mean over all lines.
    double cost;
};

/// Returns the lowest-cost lines at `pitch` whose cells cover [first, end) with no spare cell.
std::optional<GridLines> fit_grid_lines(int pitch, int first, int end, const std::vector<int>& link_counts,
                                        double mean) {
    const int cells = divide_round_up(end - first, pitch);
    const auto length = static_cast<int>(link_counts.size());
    std::optional<GridLines> best;
    for (int origin = std::max(end - cells * pitch, 0); origin <= std::min(first, length - cells * pitch);
         ++origin) {
        // Two cells are accepted only if the grid also matches the image edges.
        const bool is_even = origin % pitch == 0 && length % pitch == 0;
        if (cells < (is_even ? 2 : 3)) continue;
        const bool is_centered = 2 * origin + cells * pitch == length;
        GridLines grid_lines{{}, is_even || is_centered ? -0.1 : 0};
        for (int line = origin + pitch; line < origin + cells * pitch; line += pitch)
            grid_lines.cost += link_counts[static_cast<std::size_t>(grid_lines.lines.emplace_back(line))] /
                               mean / (cells - 1);
        if (!best || grid_lines.cost < best->cost) best = std::move(grid_lines);
    }
    return best;
}

/// Returns whether `lines` mostly split merged components, as opposed to single poses.
bool splits_merged_components(const ConnectedComponents& components, int axis, int pitch,
                              const std::vector<int>& lines) {
    double merged_mass = 0;
    double intact_mass = 0;
    for (const Blob& component : components.get_components()) {
        const auto line = std::ranges::upper_bound(lines, component.core.min[axis]);
        if (line == lines.end() || *line >= component.core.max[axis]) continue;
        (component.core.size()[axis] >= min_merged_cells * pitch ? merged_mass : intact_mass) +=
            component.mass;
    }
    return merged_mass > 4 * intact_mass;
}

/// Returns the length that components with a third of the total mass reach or exceed.
int get_upper_tercile_length(const ConnectedComponents& components, int axis, int length) {
    std::vector<double> masses(static_cast<std::size_t>(length) + 1);
    for (const Blob& component : components.get_components())
        masses[static_cast<std::size_t>(component.core.size()[axis])] += component.mass;
    std::partial_sum(masses.begin(), masses.end(), masses.begin());
    return static_cast<int>(std::ranges::lower_bound(masses, masses.back() * 2 / 3) - masses.begin());
}

/// Returns the lines of the finest grid that cuts few links and whose cells resemble each other.
std::vector<int> find_grid_lines(const Image& image, const ConnectedComponents& components, int axis) {
    const PixelRect content = compute_bounds(components.get_components(), &Blob::core);
    const std::vector<int> link_counts = count_links(image, axis);
    const double mean = std::accumulate(link_counts.begin(), link_counts.end(), 1.0) / content.size()[axis];
    double max_pitch = get_upper_tercile_length(components, axis, image.size()[axis]) / min_merged_cells;
    GridLines best{{}, 0.5};
    for (int pitch = min_grid_pitch; pitch <= max_pitch; ++pitch) {
        std::optional<GridLines> grid_lines =
            fit_grid_lines(pitch, content.min[axis], content.max[axis], link_counts, mean);
        if (!grid_lines || grid_lines->cost >= best.cost ||
            !splits_merged_components(components, axis, pitch, grid_lines->lines))
            continue;
        if (measure_shift_difference(image, content, make_axis_vector(axis, pitch)) >
            0.8 * measure_shift_difference(image, content, make_axis_vector(axis, pitch / 2)))
            continue;
        best = std::move(*grid_lines);
        // A nearly correct pitch also passes, so slightly larger ones are still tried.
        max_pitch = std::min(max_pitch, 1.3 * pitch);
    }
    return best.lines;
}

/// Returns the narrow positions that split a component into parts of about the `typical` mass.
std::vector<int> find_necks(const ConnectedComponents& components, std::uint32_t index, int axis,
                            const Blob& typical) {
    const Blob& component = components.get_components()[index];
    const auto pose_count = std::lround(component.mass / typical.mass);
    if (pose_count < 2 || component.core.size()[axis] < 1.6 * typical.core.size()[axis]) return {};
    std::vector<int> widths(static_cast<std::size_t>(component.box.size()[axis]));
    for_each_pixel(component.box, [&](glm::ivec2 position) {
        if (components.has_label(index, position))
            ++widths[static_cast<std::size_t>((position - component.box.min)[axis])];
    });

    const int total = std::accumulate(widths.begin(), widths.end(), 0);
    const double mean = static_cast<double>(total) / static_cast<double>(widths.size());
    std::vector<std::pair<double, int>> narrowest(static_cast<std::size_t>(pose_count), {0.4 * mean, 0});
    for (int coordinate = component.box.min[axis], cumulative = 0; const int width : widths) {
        const double poses_before = static_cast<double>(pose_count) * cumulative / total;
        const auto neck = std::lround(poses_before);
        if (neck > 0 && neck < pose_count && std::abs(poses_before - static_cast<double>(neck)) < 0.25) {
            auto& best_neck = narrowest[static_cast<std::size_t>(neck)];
            if (width < best_neck.first) best_neck = {width, coordinate};
        }
        cumulative += width;
        ++coordinate;
    }
    std::vector<int> necks(std::from_range, narrowest | std::views::values);
    std::erase(necks, 0);
    return necks;
}

}  // namespace

void split_touching_components(const Image& image, ConnectedComponents& components) {
    const auto split_each = [&](int axis, const auto& find_lines) {
        const std::size_t count = components.get_components().size();
        for (std::uint32_t i = 0; i < count; ++i) {
            if (const auto& lines = find_lines(i); !lines.empty()) components.split(image, i, axis, lines);
        }
    };
    for (const int axis : {0, 1}) {
        const std::vector<int> grid_lines = find_grid_lines(image, components, axis);
        split_each(axis, [&](std::uint32_t i) {
            const PixelRect box = components.get_components()[i].box;
            return std::span(std::ranges::upper_bound(grid_lines, box.min[axis]),
                             std::ranges::lower_bound(grid_lines, box.max[axis]));
        });
    }
    const Blob typical = components.get_median_component();
    for (const int axis : {0, 1})
        split_each(axis, [&](std::uint32_t i) { return find_necks(components, i, axis, typical); });
}

}  // namespace bulkkot
