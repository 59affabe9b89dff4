#include "game/ladder/view/ladder_controls.hpp"

#include <imgui.h>

#include <format>
#include <utility>

#include "bulkkot/core/random.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/name_file.hpp"
#include "game/ladder/view/setup_panel.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
namespace widgets = bulkkot::widgets;

/// Saves plain text, because invalid text cannot be saved as a draw.
void save_pending_text(const LadderSetup& setup, const fs::path& file) {
    const std::string names = setup.pending_text.names.value_or(format_names(setup.names));
    const std::string results = setup.pending_text.results.value_or(format_results(setup.results));
    bulkkot::write_file(file, results.empty() ? names : std::format("{}\n\nResults:\n{}", names, results));
}

}  // namespace

LadderControls::LadderControls(LadderSession& session, SavePanel::OpenFunction open_document)
    : session_(&session), save_panel_(session.get_setup(), std::move(open_document)) {}

void LadderControls::draw_controls(const LadderView& view, bulkkot::UiContext& ui) {
    const LadderDraw& draw = session_->get_draw();
    ImGui::BeginDisabled(draw.has_started());
    draw_setup_controls(*session_, ui);
    ImGui::EndDisabled();
    ImGui::BeginDisabled(!session_->get_error().empty());
    if (widgets::draw_button("New draw",
                             "Keeps the names and results, and generates a ladder from a new seed.",
                             widgets::get_item_width(1)))
        request_new_draw(ui);
    save_panel_.draw(draw, view, ui);
    ImGui::EndDisabled();
    draw_skipped_rows(*session_->get_setup());
    ui.needs_redraw |= fairness_panel_.draw(draw.get_roster().get_player_count());
}

void LadderControls::update_ui(bulkkot::UiContext& ui) {
    if (session_->consume_new_draw_request()) request_new_draw(ui);
}

bool LadderControls::handle_dropped_file(const fs::path& file, bulkkot::UiContext& ui) {
    if (!is_name_file(file)) return false;
    const auto import_list = [this, list = load_names({file}), file, &ui] {
        session_->import_names(list, file);
        ui.toast.show_message("Read " + summarize_name_list(list));
    };
    const auto replace_names = [this, import_list, &ui] {
        if (session_->get_draw().has_started()) return request_new_draw(ui, import_list);
        ui.post(import_list);
    };
    if (session_->get_setup()->has_unsaved_names()) {
        ui.dialog.open(
            std::format("The names that you typed have not been saved. Replace them with those of {}?",
                        file.filename().string()),
            {{"Replace", replace_names}});
    } else {
        replace_names();
    }
    return true;
}

std::optional<bulkkot::UnsavedWork> LadderControls::get_unsaved_work() const {
    const LadderSetup& setup = *session_->get_setup();
    const auto save = [this](const fs::path& file) { save_draw(get_draw_to_save(), file); };
    if (session_->has_unsaved_result()) return bulkkot::UnsavedWork{draw_extension, save, false};
    if (!setup.has_unsaved_text()) return std::nullopt;
    if (setup.pending_text.error.empty()) return bulkkot::UnsavedWork{draw_extension, save};
    return bulkkot::UnsavedWork{".txt", [&setup](const fs::path& file) { save_pending_text(setup, file); }};
}

void LadderControls::confirm_close(bulkkot::UiContext& ui, const std::function<void()>& close) {
    const std::optional<bulkkot::UnsavedWork> work = get_unsaved_work();
    if (!work) return close();
    const bool is_text = work->extension != draw_extension;
    const fs::path default_file = save_panel_.get_path(work->extension);
    const fs::path file = is_text ? bulkkot::find_unused_path(default_file) : default_file;
    const auto save = [this, &ui, close, work, file, is_text] {
        if (!is_text) return save_panel_.save_ladder_file(get_draw_to_save(), ui, close);
        work->save(file);
        close();
    };
    ui.dialog.open(std::format("Save {} to this file?\n{}",
                               session_->has_unsaved_result() ? "this draw" : "the names and results",
                               bulkkot::abbreviate_home(file)),
                   {{"Save", save}, {"Discard", close}});
}

void LadderControls::request_new_draw(bulkkot::UiContext& ui, const std::function<void()>& prepare) const {
    const auto restart = [&ui, prepare] {
        ui.post([&ui, prepare] {
            prepare();
            ui.new_seed = bulkkot::generate_seed();
        });
    };
    if (!session_->is_started_and_unsaved() || save_panel_.was_copied()) return restart();
    ui.dialog.open("This draw has not been saved or copied. Discard it and start a new one?",
                   {{"New draw", restart}});
}

LadderDraw LadderControls::get_draw_to_save() const {
    return session_->has_unsaved_result() ? session_->get_draw() : session_->create_unstarted_draw();
}

}  // namespace game
