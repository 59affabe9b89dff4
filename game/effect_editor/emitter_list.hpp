#pragma once

#include "bulkkot/particles/effect.hpp"

// Emitter list operations that keep the effect valid. A returned index is the emitter to select next.

namespace game {

/// Returns the ancestors of the emitter at `index`, parent first.
std::vector<const bulkkot::Emitter*> list_ancestors(const bulkkot::Effect& effect, std::size_t index);

std::size_t add_emitter(bulkkot::Effect& effect);
/// Adds a trail emitter as a child of `parent`.
std::size_t add_child(bulkkot::Effect& effect, std::size_t parent);
std::size_t copy_emitter(bulkkot::Effect& effect, std::size_t index);
/// Removes an emitter and its descendants. Throws Error if no emitter would remain.
std::size_t remove_emitter(bulkkot::Effect& effect, std::size_t index);

/// Replaces the emitter at `index` and applies dependent changes: children follow a renamed parent, and a new
/// parent, trigger or shape resets or initializes the properties that it affects.
void replace_emitter(bulkkot::Effect& effect, std::size_t index, bulkkot::Emitter edited);

}  // namespace game
