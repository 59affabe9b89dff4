#pragma once

#include <span>
#include <vector>

#include "bulkkot/core/geometry.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/core/time.hpp"
#include "game/wander/tuning.hpp"

namespace game {

struct Runner {
    glm::vec2 position{};
    /// Position at the previous tick.
    glm::vec2 previous{};
    /// Current and target heading, in radians from +x toward +y.
    float heading = 0;
    float target = 0;
    bulkkot::Duration target_age{};
    /// Desynchronizes the runners' animations.
    bulkkot::Duration animation_offset{};
    bool faces_left = false;
};

/// Advances `runner` by one tick within `bounds`: it turns `turn_fraction` of the way to its target heading
/// and then moves by `distance`.
void move_runner(Runner& runner, const bulkkot::Rect& bounds, float turn_fraction, float distance);

/// Returns the position at fraction `blend` of the last tick.
glm::vec2 interpolate_position(const Runner& runner, float blend, const bulkkot::Rect& bounds);
/// Returns the runner indices in ascending y, which is the draw order.
std::vector<std::uint32_t> sort_back_to_front(std::span<const Runner> runners, const bulkkot::Rect& bounds);

/// Runners that wander at a constant speed.
class Crowd {
public:
    Crowd(const WanderTuning& tuning, std::string_view seed) : tuning_(tuning), random_(seed, "wander") {}

    /// Adds or removes runners to match the tuning. The first starts at the center of `bounds`.
    void sync_runner_count(const bulkkot::Rect& bounds);
    void tick(const bulkkot::Rect& bounds);

    [[nodiscard]] std::span<const Runner> get_runners() const { return runners_; }

private:
    WanderTuning tuning_;
    bulkkot::Random random_;
    std::vector<Runner> runners_;
};

/// The drawn size of a runner, and the bounds of its center that keep it fully visible.
struct CrowdLayout {
    glm::vec2 runner_size;
    bulkkot::Rect bounds;
};

/// `aspect` is the character's width divided by its height.
CrowdLayout compute_crowd_layout(const WanderTuning& tuning, float aspect, glm::vec2 window);

/// How many runners of `runner_size` pixels can be drawn for `max_fill_cost` pixels of fill. It is at
/// least 1.
std::size_t get_drawable_count(const WanderTuning& tuning, glm::vec2 runner_size, double max_fill_cost);

}  // namespace game
