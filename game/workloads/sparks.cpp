#include "game/workloads/workloads.hpp"

namespace game {
namespace {

using bulkkot::Duration;
using bulkkot::Emitter;

constexpr int burst_size = 2000;
constexpr Duration life = std::chrono::seconds(2);

Emitter create_spark_emitter(float diameter) {
    return {.life = {static_cast<float>(bulkkot::to_seconds(life))},
            .speed = {0, 300},
            .gravity = {0, 60},
            .drag = 1,
            .size = {diameter},
            .color = {{1, 0.6F, 0.3F, 0.25F}},
            .alpha_curve = {{0, 1}, {1, 0}}};
}

bulkkot::Image create_soft_disc() {
    constexpr int side = 32;
    return bulkkot::generate_image({side, side}, [](glm::ivec2 texel) {
        const glm::vec2 radii = (glm::vec2(texel) + 0.5F) / (side / 2.0F) - 1.0F;
        return bulkkot::Pixel(255, 255, 255, std::lround(255 * std::max(1 - glm::dot(radii, radii), 0.0F)));
    });
}

bulkkot::Effect create_burst_effect(int count, Emitter emitter, glm::vec2 layout_scale) {
    const float motion_scale = std::min(layout_scale.x, layout_scale.y);
    emitter.burst = count;
    emitter.speed.max *= motion_scale;
    emitter.gravity *= motion_scale;
    emitter.tangential = {emitter.tangential.max * motion_scale};
    return {{std::move(emitter)}};
}

class Bursts final : public bulkkot::Scene {
public:
    Bursts(int count, const Emitter& emitter, glm::vec2 frame_size)
        : count_(count),
          layout_scale_(get_layout_scale(frame_size)),
          burst_count_(bulkkot::divide_round_up(count, burst_size)),
          full_(create_burst_effect(burst_size, emitter, layout_scale_)),
          last_(create_burst_effect(count - (burst_count_ - 1) * burst_size, emitter, layout_scale_)) {
        advance({}, {});
    }

    void update(const bulkkot::Tick& tick) override { advance(tick.start, tick.end()); }

    void draw(bulkkot::Canvas& canvas) const override {
        canvas.set_particle_limit({.particles = 2.0 * count_, .work = INFINITY});
        canvas.draw(full_);
        canvas.draw(last_);
    }

private:
    /// Spawn times are evenly spaced from one lifetime before time 0, and cycle through the bursts from last
    /// to first.
    void advance(Duration from, Duration to) {
        for (;; ++spawn_count_) {
            const Duration spawn_time = life * (2 * spawn_count_ + 1) / (2 * burst_count_) - life;
            if (spawn_time > to) break;
            const std::int64_t number = burst_count_ - spawn_count_ % burst_count_;
            const glm::dvec2 offset =
                glm::fract(glm::dvec2(0.7548777, 0.5698403) * static_cast<double>(number));
            (number == burst_count_ ? last_ : full_)
                .play({.start = spawn_time,
                       .position = glm::vec2(300.0 + glm::dvec2(1320, 400) * offset) * layout_scale_,
                       .seed = static_cast<std::uint32_t>(spawn_count_)});
        }
        full_.advance(from, to);
        last_.advance(from, to);
    }

    int count_;
    glm::vec2 layout_scale_;
    int burst_count_;
    bulkkot::ParticleSystem full_;
    /// The last burst holds the remainder of the count.
    bulkkot::ParticleSystem last_;
    std::int64_t spawn_count_ = 0;
};

bulkkot::SceneEntry create_burst_scene(const char* name, int count, const Emitter& emitter) {
    return {name, name, "", [=](const bulkkot::SceneContext& context) {
                return std::make_unique<Bursts>(count, emitter, context.size);
            }};
}

}  // namespace

bulkkot::SceneEntry create_sparks_workload(int count, float diameter) {
    return create_burst_scene("sparks", count, create_spark_emitter(diameter));
}

bulkkot::SceneEntry create_swirl_workload(int count, float diameter) {
    Emitter emitter = create_spark_emitter(diameter);
    emitter.tangential = {400};
    return create_burst_scene("swirl", count, emitter);
}

bulkkot::SceneEntry create_smoke_workload(int count, float diameter) {
    Emitter emitter = create_spark_emitter(diameter);
    emitter.texture = {std::make_shared<const bulkkot::Image>(create_soft_disc())};
    emitter.blend = bulkkot::Blend::alpha;
    return create_burst_scene("smoke", count, emitter);
}

}  // namespace game
