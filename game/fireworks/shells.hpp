#pragma once

#include "bulkkot/particles/particle_system.hpp"
#include "game/fireworks/cue.hpp"
#include "game/fireworks/tuning.hpp"

namespace game {

/// Loads the built-in shells and the default "rocket" effect.
EffectLibrary load_built_in_shells();

/// Whether the first emitter is named "rocket" and inherits velocity. Such a shell is played from the ground.
bool has_own_rocket(const bulkkot::Effect& shell);
/// The time from the launch to the burst.
bulkkot::Duration get_ascent_duration(const bulkkot::Effect& rocket);
/// Sets the position and velocity of `play` so that the rocket travels from `origin` to `target`.
void aim_rocket(bulkkot::Play& play, const bulkkot::Effect& rocket, glm::vec2 origin, glm::vec2 target);

/// `capped` keeps the window responsive by reducing the spark count to the tuning's `spark_limit`.
enum class SparkCount { capped, exact };

/// The spark count of a basic shell with `SparkCount::capped`. It is below `tuning.sparks` if the expected
/// number of live sparks would exceed `tuning.spark_limit`.
int get_capped_spark_count(const FireworksTuning& tuning);
/// Returns `shell` scaled by `tuning`. Its rocket is unchanged, so that the burst time is too.
bulkkot::Effect apply_tuning(bulkkot::Effect shell, const FireworksTuning& tuning, SparkCount spark_count);

}  // namespace game
