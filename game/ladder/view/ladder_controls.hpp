#pragma once

#include "bulkkot/ui/ui_context.hpp"
#include "game/ladder/ladder_session.hpp"
#include "game/ladder/view/fairness_panel.hpp"
#include "game/ladder/view/save_panel.hpp"

namespace game {

/// The ladder's overlay panels and confirmation dialogs. They change `session` only through posted commands.
/// The functions implement those of `bulkkot::Scene` with the same names.
class LadderControls {
public:
    LadderControls(LadderSession& session, SavePanel::OpenFunction open_document);

    void draw_controls(const LadderView& view, bulkkot::UiContext& ui);
    void update_ui(bulkkot::UiContext& ui);
    bool handle_dropped_file(const std::filesystem::path& file, bulkkot::UiContext& ui);
    [[nodiscard]] std::optional<bulkkot::UnsavedWork> get_unsaved_work() const;
    void confirm_close(bulkkot::UiContext& ui, const std::function<void()>& close);

private:
    /// Runs `prepare` and restarts with a new seed. Asks for confirmation if a result would be lost.
    void request_new_draw(
        bulkkot::UiContext& ui, const std::function<void()>& prepare = [] {}) const;
    [[nodiscard]] LadderDraw get_draw_to_save() const;

    LadderSession* session_;
    SavePanel save_panel_;
    FairnessPanel fairness_panel_;
};

}  // namespace game
