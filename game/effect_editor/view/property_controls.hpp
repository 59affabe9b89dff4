#pragma once

#include "bulkkot/particles/effect.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "bulkkot/ui/ui_context.hpp"

namespace game {

struct PropertyContext {
    const bulkkot::Effect& effect;
    /// Image paths are shown relative to this directory.
    std::filesystem::path base_directory;
    bulkkot::UiContext& ui;
};

/// Draws the labeled widget of one property of `emitter`.
void edit_emitter_property(const bulkkot::EmitterProperty& property, bulkkot::Emitter& emitter,
                           const PropertyContext& context);

}  // namespace game
