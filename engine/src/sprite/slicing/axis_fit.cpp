#include "sprite/slicing/axis_fit.hpp"

#include <limits>
#include <ranges>
#include <utility>

#include "sprite/slicing/pixel_utils.hpp"

namespace bulkkot {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Coordinates collect_coordinates(const std::vector<Pose>& poses, const auto& get_coordinate) {
    Coordinates coordinates;
    for (const Pose& pose : poses) coordinates.push_back(get_coordinate(pose.group.core));
    return coordinates;
}

Coordinates get_differences(const Coordinates& coordinates) {
    const auto get_step = [](double from, double to) { return to - from; };
    return {std::from_range, coordinates | std::views::pairwise_transform(get_step)};
}

double get_median_magnitude(Coordinates steps) {
    for (double& step : steps) step = std::abs(step);
    return steps.empty() ? 0 : get_median(std::move(steps));
}

}  // namespace

Coordinates subtract(Coordinates coordinates, const Coordinates& lines) {
    std::ranges::transform(coordinates, lines, coordinates.begin(), std::minus());
    return coordinates;
}

AxisFitter::AxisFitter(const std::vector<Pose>& poses, int axis)
    : poses_(&poses), axis_(axis), side_(get_median(collect_coordinates(poses, [&](const PixelRect& core) {
          return core.size()[axis];
      }))) {
    Coordinates gaps;
    for (std::size_t i = 1; i < poses.size(); ++i) {
        if (poses[i].row == poses[i - 1].row)
            gaps.push_back(poses[i].group.core.min.x - poses[i - 1].group.core.max.x);
    }
    tolerance_ = std::clamp(gaps.empty() ? side_ : get_median(gaps), 4.0, std::max(6.0, side_ / 4));
    add_landmark(
        collect_coordinates(poses, [&](const PixelRect& core) { return (core.min + core.max)[axis] / 2.0; }));
    if (axis == 1) add_landmark(collect_coordinates(poses, [](const PixelRect& core) { return core.max.y; }));
}

AxisFit AxisFitter::fit_lines(Coordinates lines, std::span<const Coordinates> landmarks) const {
    // On a grid a landmark often keeps its offset between poses; with manual placement it rarely does.
    const double max_static_step = 0.5 + std::floor(tolerance_ / 16);
    const double random_probability = 2 * max_static_step / tolerance_;
    constexpr double grid_probability = 0.65;

    AxisFit fit{.lines = std::move(lines),
                .residual = infinity,
                .evidence = -infinity,
                .motion = infinity,
                .jitter = infinity};
    for (const Coordinates& coordinates : landmarks) {
        const Coordinates offsets = subtract(coordinates, fit.lines);
        const double median = get_median(offsets);
        double residual = 0;
        for (const double offset : offsets) residual += std::min(std::abs(offset - median), side_ / 8);
        const Coordinates steps = get_differences(offsets);
        double evidence = 0;
        for (const double step : steps)
            evidence += std::log(std::abs(step) <= max_static_step
                                     ? grid_probability / random_probability
                                     : (1 - grid_probability) / (1 - random_probability));
        // In smooth motion consecutive steps are similar.
        const double step = get_median_magnitude(steps);
        const bool is_erratic =
            steps.size() >= 3 && step > 1.5 && get_median_magnitude(get_differences(steps)) > step;

        fit.residual = std::min(fit.residual, residual / static_cast<double>(offsets.size()));
        fit.evidence = std::max(fit.evidence, evidence);
        fit.motion = std::min(fit.motion, step / side_);
        fit.jitter = std::min(fit.jitter, is_erratic ? step / side_ : 0);
    }
    return fit;
}

AxisFit AxisFitter::fit_grid(const UniformGrid& grid) const {
    const auto get_line = [&](const PixelRect& core) { return grid.get_corner(grid.find_cell(core))[axis_]; };
    AxisFit fit = fit_lines(collect_coordinates(*poses_, get_line), landmarks_);
    fit.pitch = grid.get_pitch()[axis_];
    fit.cells = grid.cells[axis_];
    return fit;
}

std::vector<AxisFit> AxisFitter::fit_integer_pitches() const {
    const Coordinates& coordinates = landmarks_.back();
    Coordinates distances;
    for (std::size_t i = 1; i < coordinates.size(); ++i) {
        const int rows = (*poses_)[i].row - (*poses_)[i - 1].row;
        if ((rows > 0) == (axis_ == 1))
            distances.push_back((coordinates[i] - coordinates[i - 1]) / std::max(rows, 1));
    }
    if (distances.empty()) return {fit_lines(Coordinates(coordinates.size()), landmarks_)};

    // Counting cells between neighbors keeps an error in the pitch from accumulating.
    const double median = std::max(get_median(distances), 1.0);
    Coordinates cells(coordinates.size());
    for (std::size_t i = 1, row_start = 0; i < coordinates.size(); ++i) {
        const bool starts_row = (*poses_)[i].row != (*poses_)[i - 1].row;
        const std::size_t from = starts_row ? std::exchange(row_start, i) : i - 1;
        cells[i] = cells[from] + std::round((coordinates[i] - coordinates[from]) / median);
    }
    const auto [first, last] = std::ranges::minmax(cells);

    std::vector<AxisFit> fits;
    const int search_radius = std::min(3 + static_cast<int>(side_ / 6), 20);
    const auto nearest = static_cast<int>(std::lround(median));
    for (int pitch = std::max(nearest - search_radius, 1); pitch <= nearest + search_radius; ++pitch) {
        Coordinates lines = cells;
        for (double& line : lines) line *= pitch;
        AxisFit& fit = fits.emplace_back(fit_lines(std::move(lines), landmarks_));
        fit.pitch = pitch;
        fit.cells = static_cast<int>(last - first) + 1;
    }
    return fits;
}

AxisFit AxisFitter::fit_baselines() const {
    const Coordinates& bottoms = landmarks_.at(1);
    Coordinates lines;
    double rows = 0;
    const auto is_same_row = [](const Pose& pose, const Pose& next) { return pose.row == next.row; };
    for (const auto row : *poses_ | std::views::chunk_by(is_same_row)) {
        const auto row_bottoms = std::span(bottoms).subspan(lines.size(), row.size());
        lines.insert(lines.end(), row.size(), get_median(Coordinates(std::from_range, row_bottoms)));
        ++rows;
    }
    AxisFit fit = fit_lines(std::move(lines), std::span(&bottoms, 1));
    // Each row's line is a fitted parameter.
    fit.evidence -= rows - 1;
    return fit;
}

}  // namespace bulkkot
