#include <ranges>

#include "sprite/slicing/axis_fit.hpp"
#include "sprite/slicing/pixel_utils.hpp"
#include "sprite/slicing/stages.hpp"

namespace bulkkot {
namespace {

using Kind = Alignment::Kind;

// Thresholds for AxisFit::evidence.
constexpr double strong_evidence = 5;
constexpr double weak_evidence = 2.5;

struct GridFit {
    [[nodiscard]] double get_residual() const { return x_axis.residual + y_axis.residual; }
    /// Run cycles move vertically, so negative evidence on the y axis is capped.
    [[nodiscard]] bool is_grid() const {
        return x_axis.evidence > weak_evidence &&
               x_axis.evidence + std::max(y_axis.evidence, -2.0) > strong_evidence;
    }

    AxisFit x_axis;
    AxisFit y_axis;
};

/// Motion obscures the pitch of a short sheet, so the cost favors what tools produce: square cells, or equal
/// margins and spacing on both axes.
GridFit find_best_fit(const AxisFitter& x_axis, const AxisFitter& y_axis, glm::ivec2 size) {
    const std::vector<AxisFit> columns = x_axis.fit_integer_pitches();
    const std::vector<AxisFit> rows = y_axis.fit_integer_pitches();
    const auto get_cost = [&](const auto& pair) {
        const auto& [x, y] = pair;
        const bool has_equal_margins = size.x - x.cells * x.pitch == size.y - y.cells * y.pitch;
        const bool is_square = x.pitch == y.pitch;
        return (x.residual + 0.1) * (has_equal_margins || is_square ? 0.7 : 1) +
               (y.residual + 0.1) * (has_equal_margins ? 0.3 : (is_square ? 0.4 : 1));
    };
    const auto pairs = std::views::cartesian_product(columns, rows);
    return std::make_from_tuple<GridFit>(*std::ranges::min_element(pairs, {}, get_cost));
}

/// Returns whether `uniform_grid` is by design. It may be a coincidence if the image is tightly cropped, or
/// if its rows wrap before the last column.
bool is_intentional_grid(const UniformGrid& uniform_grid, const std::vector<Pose>& poses) {
    const PixelRect content = compute_bounds(poses, [](const Pose& pose) { return pose.group.box; });
    const glm::dvec2 pitch = uniform_grid.get_pitch();
    const auto is_narrow = [&](const Pose& pose) { return pose.group.box.size().x < 0.9 * pitch.x; };
    const bool is_cropped = content.size().x == uniform_grid.size.x && std::ranges::all_of(poses, is_narrow);
    const bool wraps_early = uniform_grid.size.x - content.max.x >= pitch.x && pitch.x != pitch.y;
    return uniform_grid.has_regular_cells() && !is_cropped && !wraps_early;
}

/// Square cells and multiples of 8 get a higher threshold.
bool has_jitter(const GridFit& fit) {
    const auto& [x, y] = fit;
    const double max_jitter = x.pitch == y.pitch || std::fmod(x.pitch, 8) == 0 ? 0.08 : 0.04;
    return x.jitter > max_jitter || (x.motion > max_jitter && y.jitter > max_jitter);
}

}  // namespace

Alignment align_poses(const std::vector<Pose>& poses, glm::ivec2 image_size,
                      const std::optional<UniformGrid>& uniform_grid,
                      const std::function<std::vector<glm::ivec2>()>& find_anchors) {
    const bool is_intentional = uniform_grid && is_intentional_grid(*uniform_grid, poses);
    AxisFitter x_axis(poses, 0);
    AxisFitter y_axis(poses, 1);
    if (is_intentional &&
        GridFit{x_axis.fit_grid(*uniform_grid), y_axis.fit_grid(*uniform_grid)}.get_residual() < 0.3)
        return {Kind::cells};

    Coordinates xs;
    Coordinates ys;
    for (const glm::ivec2 anchor : find_anchors()) {
        xs.push_back(anchor.x);
        ys.push_back(anchor.y);
    }
    x_axis.add_landmark(xs);
    y_axis.add_landmark(ys);
    const GridFit fitted = find_best_fit(x_axis, y_axis, image_size);
    if (uniform_grid) {
        // Poses drift across a uniform grid if the sheet has a margin or spacing.
        const GridFit uniform_fit{x_axis.fit_grid(*uniform_grid), y_axis.fit_grid(*uniform_grid)};
        const bool drifts = fitted.is_grid() &&
                            (is_intentional ? uniform_fit.x_axis.residual > 2 * fitted.x_axis.residual + 0.3
                                            : uniform_fit.get_residual() > fitted.get_residual());
        if (!drifts && (uniform_fit.is_grid() || (is_intentional && !has_jitter(uniform_fit))))
            return {Kind::cells};
    }

    Alignment alignment{fitted.is_grid() ? Kind::grid : Kind::aligned};
    if (fitted.is_grid()) {
        // Shifting the lines onto the anchors also gives a good pivot.
        xs = subtract(fitted.x_axis.lines,
                      Coordinates(xs.size(), -get_median(subtract(xs, fitted.x_axis.lines))));
        ys = fitted.y_axis.lines;
    } else if (const AxisFit baselines = y_axis.fit_baselines(); baselines.evidence > weak_evidence) {
        ys = baselines.lines;
    }
    for (std::size_t i = 0; i < poses.size(); ++i) alignment.anchors.emplace_back(xs[i], ys[i]);
    return alignment;
}

}  // namespace bulkkot
