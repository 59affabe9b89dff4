#pragma once

#include "sprite/slicing/stages.hpp"

namespace bulkkot {

/// One coordinate of one landmark, such as the feet, per pose.
using Coordinates = std::vector<double>;

/// The fit of grid lines on one axis to the poses' landmarks. Each measure is the best over all landmarks.
struct AxisFit {
    /// The grid line of each pose.
    Coordinates lines{};
    double pitch = 0;
    int cells = 1;
    /// Mean deviation of a landmark from its median offset in the cell, with outliers capped.
    double residual = 0;
    /// Natural log of the likelihood ratio of a grid to manual placement.
    double evidence = 0;
    /// Median displacement of a landmark between poses, as a fraction of the pose size.
    double motion = 0;
    /// Equal to `motion` if the displacements are erratic, otherwise 0.
    double jitter = 0;
};

/// Fits grid lines to the poses along one axis.
class AxisFitter {
public:
    /// The initial landmarks are the pose centers and, on the y axis, their bottom edges.
    AxisFitter(const std::vector<Pose>& poses, int axis);

    void add_landmark(Coordinates coordinates) { landmarks_.push_back(std::move(coordinates)); }

    [[nodiscard]] AxisFit fit_grid(const UniformGrid& grid) const;
    /// Returns a fit for each integer pitch near the median distance between poses.
    [[nodiscard]] std::vector<AxisFit> fit_integer_pitches() const;
    /// Returns a fit with one line per row, at the median bottom edge.
    [[nodiscard]] AxisFit fit_baselines() const;

private:
    [[nodiscard]] AxisFit fit_lines(Coordinates lines, std::span<const Coordinates> landmarks) const;

    const std::vector<Pose>* poses_;
    int axis_;
    double side_;
    /// Expected placement error of a manually placed pose, in pixels.
    double tolerance_;
    std::vector<Coordinates> landmarks_;
};

/// Returns the element-wise difference `coordinates - lines`.
Coordinates subtract(Coordinates coordinates, const Coordinates& lines);

}  // namespace bulkkot
