#include "bulkkot/particles/emission_schedule.hpp"
#include "game/workloads/workloads.hpp"

namespace game {
namespace {

using bulkkot::Duration;

class EffectCopies final : public bulkkot::Scene {
public:
    EffectCopies(int count, const bulkkot::Effect& effect)
        : count_(count), length_(get_effect_duration(effect)), system_(effect) {}

    void update(const bulkkot::Tick& tick) override {
        const Duration end = tick.end();
        // Finite plays are evenly staggered, so that the number of live copies is constant.
        for (; length_ || started_count_ < count_; ++started_count_) {
            const Duration start =
                length_ ? std::max(*length_, bulkkot::tick_length) * (started_count_ + 1 - count_) / count_
                        : Duration();
            if (start > end) break;
            const glm::dvec2 position = glm::fract(0.5 + glm::dvec2(0.7548777, 0.5698403) *
                                                             static_cast<double>(started_count_ % count_));
            system_.play({.start = start, .position = tick.size * glm::vec2(0.15 + 0.7 * position)});
        }
        system_.advance(tick.start, end);
    }

    void draw(bulkkot::Canvas& canvas) const override {
        if (system_.effect().bloom > 0) canvas.set_bloom(system_.effect().bloom);
        canvas.draw(system_);
    }

private:
    int count_;
    std::optional<Duration> length_;
    bulkkot::ParticleSystem system_;
    std::int64_t started_count_ = 0;
};

}  // namespace

bulkkot::SceneEntry create_copies_workload(int count, const bulkkot::Effect& effect) {
    return {"copies", "copies", "",
            [=](const bulkkot::SceneContext&) { return std::make_unique<EffectCopies>(count, effect); }};
}

}  // namespace game
