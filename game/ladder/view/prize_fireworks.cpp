#include "game/ladder/view/prize_fireworks.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "game/ladder/view/palette.hpp"
#include "game/presets.hpp"

namespace game {
namespace {

struct PrizeShell {
    /// From the bottom of the winner's end column, in a scene 720 px high.
    glm::vec2 offset;
    float scale;
};

constexpr std::array<PrizeShell, 3> prize_shells{
    {{{0, -130}, 0.7F}, {{-130, -230}, 0.5F}, {{140, -200}, 0.5F}}};
constexpr std::chrono::milliseconds prize_shell_interval(180);
constexpr std::size_t max_prize_shell_count = 18;

}  // namespace

bulkkot::ParticleSystem create_prize_fireworks() {
    bulkkot::Effect shell = load_preset("peony");
    for (bulkkot::Emitter& emitter : shell.emitters) {
        // Additive blending would be invisible on the light background.
        emitter.blend = bulkkot::Blend::alpha;
        emitter.brightness = 1;
        emitter.size = {7};
    }
    return bulkkot::ParticleSystem(std::move(shell));
}

void launch_prize_fireworks(bulkkot::ParticleSystem& fireworks, const Board& board, std::size_t player,
                            const bulkkot::Tick& tick) {
    const LadderLayout layout = board.get_layout(tick.size);
    const glm::vec2 origin(layout.projection({board.get_draw().get_end_column(player), 0}).x,
                           layout.rails.max.y);
    const float scene_scale = std::min(tick.size.x, tick.size.y) / 720;
    for (std::size_t i = 0; i < prize_shells.size() && fireworks.get_play_count() < max_prize_shell_count;
         ++i) {
        const auto [offset, scale] = prize_shells.at(i);
        fireworks.play(
            {.start = tick.start + static_cast<int>(i) * prize_shell_interval,
             .position = glm::clamp(origin + offset * scene_scale, layout.rails.min, layout.rails.max),
             .scale = scale * scene_scale,
             .color = i == 0 ? bulkkot::rgb(0xFF9F1C) : palette::get_player_color(player + i)});
    }
}

}  // namespace game
