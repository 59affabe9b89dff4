#pragma once

#include <functional>
#include <memory>
#include <string>

#include "game/ladder/board.hpp"
#include "game/ladder/ladder_setup.hpp"
#include "game/ladder/tuning.hpp"

namespace game {

/// The game state of the ladder scene for one seed: a setup, and a board that follows it until the draw
/// starts.
class LadderSession {
public:
    /// `on_draw_replaced` is called whenever a change of the setup has generated another ladder.
    LadderSession(
        const LadderTuning& tuning, std::shared_ptr<LadderSetup> setup, const std::string& seed,
        bool is_interactive, std::function<void()> on_draw_replaced = [] {});

    /// Runs one tick. Returns the players who reached their result in it.
    std::vector<std::size_t> update(const bulkkot::Input& input, glm::vec2 size);
    void apply_edit(const LadderSetup::Edit& edit);
    /// If the results do not fit the new names, they stay in their text box, with the error.
    void import_names(NameList list, const std::filesystem::path& file);
    /// Rebuilds the board if the draw has not started and the setup or the tuning gives another roster.
    void sync_board();
    bool consume_new_draw_request() { return board_.consume_new_draw_request(); }

    /// Returns the roster, and whether the draw is started or blocked, in the format that replays store.
    [[nodiscard]] std::string serialize() const;
    void restore(const std::string& serialized);

    [[nodiscard]] const std::shared_ptr<LadderSetup>& get_setup() const { return setup_; }
    [[nodiscard]] const Board& get_board() const { return board_; }
    [[nodiscard]] const LadderDraw& get_draw() const { return board_.get_draw(); }
    /// Returns the error in the pending text. It is empty for a started draw, whose roster is fixed.
    [[nodiscard]] std::string_view get_error() const;
    [[nodiscard]] bool is_started_and_unsaved() const;
    /// A draw with generated names does not count.
    [[nodiscard]] bool has_unsaved_result() const;
    /// Returns a draw of the current setup. It has not started, so its file holds no seed.
    [[nodiscard]] LadderDraw create_unstarted_draw() const;

private:
    void replace_draw(LadderDraw draw);

    LadderTuning tuning_;
    std::shared_ptr<LadderSetup> setup_;
    bool is_interactive_;
    std::function<void()> on_draw_replaced_;
    Board board_;
    /// The pending text is invalid, so input must not start a draw with the previous names.
    bool is_blocked_;
};

}  // namespace game
