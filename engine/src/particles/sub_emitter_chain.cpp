#include "particles/sub_emitter_chain.hpp"

#include <algorithm>
#include <limits>

namespace bulkkot {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Returns the range of parent ages at which `child` particles can spawn.
Range get_spawn_ages(const Emitter& parent, const Emitter& child) {
    const float max_life = std::max(parent.life.max, 0.0F);
    if (child.trigger == Trigger::birth) return {child.delay};
    if (child.trigger == Trigger::death)
        return {std::max(parent.life.min, 0.0F) + child.delay, max_life + child.delay};
    return {child.delay,
            std::max(child.delay, std::min(max_life, child.delay + child.duration.value_or(infinity)))};
}

}  // namespace

const Emitter& get_parent(const Effect& effect, const Emitter& child) {
    return *std::ranges::find(effect.emitters, child.parent, &Emitter::name);
}

SubEmitterChain::SubEmitterChain(const Effect& effect, std::size_t emitter)
    : levels_{&effect.emitters[emitter]} {
    while (get_root().is_child()) levels_.insert(levels_.begin(), &get_parent(effect, get_root()));
}

Range SubEmitterChain::get_active_ages(std::size_t level) const {
    Range ages{0, std::max(get_leaf().life.max, 0.0F)};
    for (std::size_t child = level + 1; child < levels_.size(); ++child) {
        const Range spawn_ages = get_spawn_ages(*levels_[child - 1], *levels_[child]);
        ages = {ages.min + spawn_ages.min, ages.max + spawn_ages.max};
    }
    return ages;
}

double SubEmitterChain::count_slots(std::size_t level) const {
    const Emitter& child = *levels_[level];
    if (child.trigger != Trigger::path) return child.burst;
    const Range spawn_ages = get_spawn_ages(*levels_[level - 1], child);
    const double births =
        double{child.rate} * double{std::min(spawn_ages.max - spawn_ages.min, get_active_ages(level).max)};
    return births > 0 ? std::ceil(births) + 1 : 0;
}

double SubEmitterChain::count_slots_per_root() const {
    double product = 1;
    for (std::size_t level = 1; level < levels_.size(); ++level) product *= count_slots(level);
    return product;
}

double SubEmitterChain::count_max_roots() const {
    const Emitter& emitter = get_root();
    const double window = get_active_ages().max - get_active_ages().min;
    const double duration = emitter.duration.value_or(infinity);
    const double streamed = emitter.rate * (emitter.loop ? window : std::min(window, duration));
    const double cycles = emitter.loop ? std::ceil(window / std::max(duration + emitter.delay, 0.01)) : 1;
    const double bursts = std::min<double>(emitter.bursts, std::ceil(window / emitter.burst_gap));
    return std::min(streamed, count_max_pooled_births(emitter, window)) +
           emitter.burst * bursts * std::max(cycles, 1.0);
}

double count_max_pooled_births(const Emitter& root, double seconds) {
    const auto [min_life, max_life] = root.life;
    if (root.pool == 0 || max_life <= 0) return std::numeric_limits<double>::infinity();
    // A negative lifetime counts as 0.
    const double mean_life = min_life >= 0 ? (double{min_life} + max_life) / 2
                                           : double{max_life} * max_life / (2.0 * (max_life - min_life));
    return root.pool * std::max(seconds / mean_life, 1.0);
}

float get_max_lifetime(const Effect& effect, const Emitter& root) {
    float max_life = 0;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const SubEmitterChain chain(effect, i);
        if (&chain.get_root() == &root) max_life = std::max(max_life, chain.get_active_ages().max);
    }
    return max_life;
}

}  // namespace bulkkot
