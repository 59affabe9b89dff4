#pragma once

#include "bulkkot/ui/ui_context.hpp"
#include "game/effect_editor/effect_document.hpp"

namespace game {

/// The list of an effect's emitters, and a widget for each property of the selected one.
class EmitterPanel {
public:
    void draw(EffectDocument& document, bulkkot::UiContext& ui);
    [[nodiscard]] const bulkkot::Emitter& get_selected_emitter(const bulkkot::Effect& effect) const;

private:
    void draw_list(const bulkkot::Effect& effect);
    void draw_buttons(bulkkot::Effect& effect, bulkkot::UiContext& ui);

    std::size_t selected_index_ = 0;
};

}  // namespace game
