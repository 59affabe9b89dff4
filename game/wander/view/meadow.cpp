#include "game/wander/view/meadow.hpp"

#include <array>

#include "bulkkot/core/random.hpp"

namespace game {
namespace {

using bulkkot::rgb;

constexpr int cell_side = 76;

void draw_tuft(bulkkot::Canvas& canvas, glm::vec2 root, float height, float sway) {
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
        const glm::vec2 tip(side * 7 + sway, -height * (1 - 0.3F * std::abs(side)));
        canvas.line(root + glm::vec2(side * 3, 0), root + tip, 2.5F, {rgb(0x3F8464)});
    }
}

void draw_flower(bulkkot::Canvas& canvas, glm::vec2 root, bulkkot::Color petal, float sway) {
    const glm::vec2 head = root + glm::vec2(sway, -13);
    canvas.line(root, head, 2, {rgb(0x4C9570)});
    for (int i = 0; i < 5; ++i) {
        canvas.disc(head + 3.6F * bulkkot::direction(bulkkot::pi * (0.4F * static_cast<float>(i) - 0.5F)),
                    2.5F, {petal});
    }
    canvas.disc(head, 2, {rgb(0xF6C453)});
}

void draw_stone(bulkkot::Canvas& canvas, glm::vec2 position) {
    canvas.line(position + glm::vec2(-7, 3), position + glm::vec2(9, 3), 7, {rgb(0x255442)});
    canvas.box({position - glm::vec2(9, 6), position + glm::vec2(8, 5)}, 5, {rgb(0x6F9488)});
    canvas.line(position + glm::vec2(-4, -3), position + glm::vec2(1, -3), 2.5F, {rgb(0x93B3A6)});
}

}  // namespace

void draw_meadow(bulkkot::Canvas& canvas) {
    constexpr std::array petals{rgb(0xE8EFE2), rgb(0xE9A6B8), rgb(0xA9BDEB)};
    canvas.set_background(rgb(0x2E6650));
    const double wind = 1.6 * bulkkot::to_seconds(canvas.view().time);
    const glm::ivec2 cells = glm::ivec2(canvas.view().size) / cell_side + 1;

    for (int row = 0; row < cells.y; ++row) {
        bulkkot::Random random(std::to_string(row), "meadow");
        for (int column = 0; column < cells.x; ++column) {
            const glm::vec2 inside{random.uniform(0.1F, 0.9F), random.uniform(0.1F, 0.9F)};
            const glm::vec2 root = (glm::vec2(column, row) + inside) * float{cell_side};
            const auto sway = static_cast<float>(2 * std::sin(wind - root.x / 140));
            const float kind = random.uniform();
            if (kind < 0.5F) {
                draw_tuft(canvas, root, random.uniform(9, 15), sway);
            } else if (kind < 0.64F) {
                draw_flower(canvas, root, petals[random.next_below(petals.size())], sway);
            } else if (kind < 0.68F) {
                draw_stone(canvas, root);
            }
        }
    }
}

}  // namespace game
