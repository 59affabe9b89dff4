#include "game/workloads/workloads.hpp"

namespace game {
namespace {

constexpr int side = 32;

bulkkot::Image create_hard_disc() {
    return bulkkot::generate_image({side, side}, [](glm::ivec2 texel) {
        constexpr float radius = side / 2.0F;
        return bulkkot::Pixel(255, 255, 255,
                              glm::length(glm::vec2(texel) + 0.5F - radius) < radius ? 255 : 0);
    });
}

class Sprites final : public bulkkot::Scene {
public:
    Sprites(int count, float diameter, const bulkkot::SceneContext& context)
        : disc_(context.atlas.add(create_hard_disc(),
                                  {.pivot = {0, 0}, .filter = bulkkot::Filter::nearest, .shrinks = false})),
          scale_(diameter / side),
          range_(glm::max(context.size - float{side}, 1.0F)) {
        for (int k = 1; k <= count; ++k) {
            const auto number = static_cast<double>(k);
            sprites_.push_back({range_ * glm::fract(glm::dvec2(0.7548777, 0.5698403) * number),
                                400.0 * glm::fract(glm::dvec2(0.618034, 0.4142136) * number) - 200.0,
                                {glm::vec3(64 + glm::ivec3(37, 101, 59) * k % 192) / 255.0F, 1}});
        }
    }

    // A sprite's position is a function of time.
    void update(const bulkkot::Tick& /*tick*/) override {}

    void draw(bulkkot::Canvas& canvas) const override {
        const double seconds = bulkkot::to_seconds(canvas.view().time);
        for (const auto& [start, velocity, tint] : sprites_) {
            const glm::dvec2 reflected =
                range_ - glm::abs(glm::mod(start + velocity * seconds, 2.0 * range_) - range_);
            canvas.draw(disc_, {.position = reflected, .scale = scale_, .tint = tint});
        }
    }

private:
    struct Sprite {
        glm::dvec2 start;
        glm::dvec2 velocity;
        bulkkot::Color tint;
    };

    bulkkot::Picture disc_;
    glm::vec2 scale_;
    glm::dvec2 range_;
    std::vector<Sprite> sprites_;
};

}  // namespace

bulkkot::SceneEntry create_sprites_workload(int count, float diameter) {
    return {"sprites", "Sprites", "", [=](const bulkkot::SceneContext& context) {
                return std::make_unique<Sprites>(count, diameter, context);
            }};
}

}  // namespace game
