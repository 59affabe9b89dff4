#include "game/ladder/ladder_session.hpp"

#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"

namespace game {

LadderSession::LadderSession(const LadderTuning& tuning, std::shared_ptr<LadderSetup> setup,
                             const std::string& seed, bool is_interactive,
                             std::function<void()> on_draw_replaced)
    : tuning_(tuning),
      setup_(std::move(setup)),
      is_interactive_(is_interactive),
      on_draw_replaced_(std::move(on_draw_replaced)),
      board_(setup_->loaded_draw ? *std::exchange(setup_->loaded_draw, {})
                                 : setup_->create_draw(seed, tuning.players),
             !is_interactive),
      is_blocked_(!get_error().empty()) {
    setup_->record_draw(get_draw());
}

std::vector<std::size_t> LadderSession::update(const bulkkot::Input& input, glm::vec2 size) {
    std::vector<std::size_t> arrived_players =
        board_.update(is_blocked_ ? bulkkot::Input() : input, size, tuning_.trace_speed);
    if ((!is_blocked_ && !input.releases.empty()) || get_draw().has_started())
        setup_->record_draw(get_draw());
    return arrived_players;
}

void LadderSession::apply_edit(const LadderSetup::Edit& edit) {
    if (setup_->apply_edit(edit, tuning_.players)) sync_board();
    is_blocked_ = !get_error().empty();
}

void LadderSession::import_names(NameList list, const std::filesystem::path& file) {
    setup_->import_names(std::move(list), file);
    if (!setup_->apply_pending_text(tuning_.players)) {
        if (!setup_->pending_text.results) setup_->pending_text.results = format_results(setup_->results);
        setup_->results.clear();
    }
    is_blocked_ = !get_error().empty();
    sync_board();
}

void LadderSession::sync_board() {
    if (get_draw().has_started()) return;
    Roster roster = setup_->create_roster(tuning_.players);
    // The seed of an unstarted draw is still hidden, so the new roster can reuse it.
    if (roster != get_draw().get_roster()) replace_draw({std::move(roster), get_draw().get_seed()});
}

std::string LadderSession::serialize() const {
    const Roster& roster = get_draw().get_roster();
    const char* state = get_draw().has_started() ? "started" : is_blocked_ ? "blocked" : "ready";
    return std::format("{}\f{}\f{}", state, format_results(roster.players), format_results(roster.results));
}

void LadderSession::restore(const std::string& serialized) {
    std::vector<std::string_view> fields = bulkkot::split(serialized, '\f');
    fields.resize(3);
    is_blocked_ = fields[0] == "blocked";
    if (serialized == serialize()) return;
    *setup_ = {parse_results(fields[1]), parse_results(fields[2])};
    LadderDraw draw(setup_->create_roster(0), get_draw().get_seed());
    if (fields[0] == "started") draw.start();
    replace_draw(std::move(draw));
}

std::string_view LadderSession::get_error() const {
    return get_draw().has_started() ? std::string_view() : setup_->pending_text.error;
}

bool LadderSession::is_started_and_unsaved() const {
    return get_draw().has_started() && !setup_->saved_seeds.contains(get_draw().get_seed());
}

bool LadderSession::has_unsaved_result() const {
    return is_started_and_unsaved() && !setup_->names.empty();
}

LadderDraw LadderSession::create_unstarted_draw() const {
    return {setup_->create_roster(tuning_.players), get_draw().get_seed()};
}

void LadderSession::replace_draw(LadderDraw draw) {
    board_ = Board(std::move(draw), !is_interactive_);
    on_draw_replaced_();
}

}  // namespace game
