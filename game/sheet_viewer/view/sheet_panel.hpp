#pragma once

#include "bulkkot/ui/ui_context.hpp"
#include "game/character/character_provider.hpp"
#include "game/sheet_viewer/view/sheet_view.hpp"

namespace game {

/// Draws the viewer's controls, which post their changes to `document` and `view_state` as commands. `frame`
/// is the index of the displayed frame.
void draw_sheet_controls(SheetDocument& document, SheetViewState& view_state, std::size_t frame,
                         const std::shared_ptr<CharacterProvider>& characters, bulkkot::UiContext& ui);
/// Exports `document`, after confirmation if a file would be replaced, and then calls `on_exported`.
void export_sheet(
    SheetDocument& document, bulkkot::UiContext& ui, const std::function<void()>& on_exported = [] {});

}  // namespace game
