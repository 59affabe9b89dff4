#pragma once

#include "bulkkot/ui/ui_context.hpp"
#include "game/effect_editor/effect_document.hpp"

// The editor's file and undo controls.

namespace game {

/// Draws the destination field and the New, Save, Undo and Redo buttons.
void draw_file_controls(EffectDocument& document, bulkkot::UiContext& ui);
/// Handles shortcuts, file changes and reload errors. Call it once per frame.
void update_file_state(EffectDocument& document, bulkkot::UiContext& ui);
/// Calls `on_confirmed` once the document is saved or the user has discarded the changes.
void confirm_unsaved_changes(EffectDocument& document, bulkkot::UiContext& ui,
                             const std::function<void()>& on_confirmed);

}  // namespace game
