#pragma once

#include "bulkkot/particles/particle_system.hpp"
#include "bulkkot/runtime/scene.hpp"
#include "game/ladder/board.hpp"

namespace game {

/// Returns the particle system of the shells that mark a prize.
bulkkot::ParticleSystem create_prize_fireworks();
/// Plays three shells above the result of `player`.
void launch_prize_fireworks(bulkkot::ParticleSystem& fireworks, const Board& board, std::size_t player,
                            const bulkkot::Tick& tick);

}  // namespace game
