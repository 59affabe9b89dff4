#include "game/wander/crowd.hpp"

#include <algorithm>
#include <numeric>

namespace game {
namespace {

using bulkkot::pi;

constexpr float runner_height = 128;
/// Maximum total runner area with `fit_crowd`, as a multiple of the window area.
constexpr float max_overdraw = 2;
/// A runner keeps its facing while the horizontal fraction of its velocity is below this value.
constexpr float facing_margin = 0.05F;

/// Wraps `angle`, which is at most one turn out of range, to [-pi, pi].
float wrap_angle(float angle) {
    return angle > pi ? angle - 2 * pi : angle < -pi ? angle + 2 * pi : angle;
}

float reflect_angle(float angle, int axis) {
    return axis == 0 ? wrap_angle(pi - angle) : -angle;
}

}  // namespace

void move_runner(Runner& runner, const bulkkot::Rect& bounds, float turn_fraction, float distance) {
    // Interpolating the angle, unlike blending two vectors, also works for an exactly opposite target.
    runner.heading = wrap_angle(runner.heading + wrap_angle(runner.target - runner.heading) * turn_fraction);
    runner.previous = glm::clamp(runner.position, bounds.min, bounds.max);
    glm::vec2 forward = bulkkot::direction(runner.heading);

    // Reflects before the step that would cross a wall, so that the speed stays constant.
    for (int axis = 0; axis < 2; ++axis) {
        const auto is_inside = [&](float coordinate) {
            return coordinate >= bounds.min[axis] && coordinate <= bounds.max[axis];
        };
        const float step = forward[axis] * distance;
        // In bounds this narrow the runner would oscillate between the two walls.
        if (is_inside(runner.previous[axis] + step) || bounds.size()[axis] < 8 * distance) continue;
        if (bulkkot::direction(runner.target)[axis] * step > 0)
            runner.target = reflect_angle(runner.target, axis);
        runner.heading = reflect_angle(runner.heading, axis);
        forward[axis] = -forward[axis];
    }

    runner.position = glm::clamp(runner.previous + forward * distance, bounds.min, bounds.max);
    if (std::abs(forward.x) > facing_margin) runner.faces_left = forward.x < 0;
}

glm::vec2 interpolate_position(const Runner& runner, float blend, const bulkkot::Rect& bounds) {
    // Clamped again, because the window can shrink while no tick runs.
    return glm::clamp(glm::mix(runner.previous, runner.position, blend), bounds.min, bounds.max);
}

// Counting sort by pixel row.
std::vector<std::uint32_t> sort_back_to_front(std::span<const Runner> runners, const bulkkot::Rect& bounds) {
    const auto get_row = [&](const Runner& runner) {
        return static_cast<std::size_t>(std::clamp(runner.position.y, bounds.min.y, bounds.max.y) -
                                        bounds.min.y);
    };
    std::vector<std::uint32_t> next(static_cast<std::size_t>(bounds.size().y) + 2);
    for (const Runner& runner : runners) ++next[get_row(runner) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::uint32_t> order(runners.size());
    for (std::uint32_t i = 0; i < runners.size(); ++i) order[next[get_row(runners[i])]++] = i;
    return order;
}

void Crowd::sync_runner_count(const bulkkot::Rect& bounds) {
    const auto count = static_cast<std::size_t>(tuning_.count);
    while (runners_.size() < count) {
        Runner runner{.position = bounds.get_center(), .heading = random_.uniform(-pi, pi)};
        if (!runners_.empty()) {
            runner.position = {random_.uniform(bounds.min.x, bounds.max.x),
                               random_.uniform(bounds.min.y, bounds.max.y)};
            runner.target_age = bulkkot::from_seconds(random_.uniform(0, tuning_.heading_time));
            runner.animation_offset = bulkkot::from_seconds(random_.uniform(0, 60));
        }
        runner.previous = runner.position;
        runner.target = runner.heading;
        runner.faces_left = std::abs(runner.heading) > pi / 2;
        runners_.push_back(runner);
    }
    runners_.resize(count);
}

void Crowd::tick(const bulkkot::Rect& bounds) {
    sync_runner_count(bounds);
    const float turn_fraction = bulkkot::smoothing_per_tick(tuning_.turn_rate);
    const float distance = tuning_.speed * bulkkot::tick_seconds;
    const bulkkot::Duration heading_time = bulkkot::from_seconds(tuning_.heading_time);
    for (Runner& runner : runners_) {
        if (runner.target_age >= heading_time) {
            runner.target_age %= heading_time;
            runner.target = random_.uniform(-pi, pi);
        }
        runner.target_age += bulkkot::tick_length;
        move_runner(runner, bounds, turn_fraction, distance);
    }
}

CrowdLayout compute_crowd_layout(const WanderTuning& tuning, float aspect, glm::vec2 window) {
    float height = std::min({runner_height * tuning.scale, window.y, window.x / aspect});
    if (tuning.fit_crowd) {
        const float area_per_runner = max_overdraw * window.x * window.y / static_cast<float>(tuning.count);
        height = std::min(height, std::sqrt(area_per_runner / aspect));
    }
    const glm::vec2 size(height * aspect, height);
    return {size, {size / 2.0F, glm::max(size / 2.0F, window - size / 2.0F)}};
}

std::size_t get_drawable_count(const WanderTuning& tuning, glm::vec2 runner_size, double max_fill_cost) {
    // The five shapes of a steering arrow cost about this many pixels, however small they are.
    constexpr double steering_overhead = 1000;
    const double area = std::max(double{runner_size.x} * runner_size.y, 1.0);
    const double cost = tuning.show_steering ? 2 * area + steering_overhead : area;
    return static_cast<std::size_t>(std::clamp(max_fill_cost / cost, 1.0, 1.0 * tuning.count));
}

}  // namespace game
