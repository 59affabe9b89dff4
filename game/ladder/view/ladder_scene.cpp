#include "game/ladder/view/ladder_scene.hpp"

#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/name_file.hpp"
#include "game/ladder/view/ladder_controls.hpp"
#include "game/ladder/view/prize_fireworks.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

class LadderScene final : public bulkkot::Scene {
public:
    LadderScene(const LadderTuning& tuning, const std::shared_ptr<CharacterProvider>& characters,
                std::shared_ptr<LadderSetup> setup, const bulkkot::SceneContext& context)
        : session_(tuning, std::move(setup), context.seed, context.interactive,
                   [this, &atlas = context.atlas] { view_ = LadderView(session_.get_draw(), atlas); }),
          view_(session_.get_draw(), context.atlas),
          character_(characters, context.atlas),
          controls_(session_, [tuning, characters](const fs::path& file) {
              return create_ladder_document(tuning, characters, file);
          }) {}

    void on_parameters_changed() override {
        character_.sync_with_tuning();
        session_.sync_board();
    }

    void update(const bulkkot::Tick& tick) override {
        for (const std::size_t player : session_.update(tick.input, tick.size)) {
            if (session_.get_draw().is_winner(player))
                launch_prize_fireworks(fireworks_, session_.get_board(), player, tick);
        }
        fireworks_.advance(tick.start, tick.end());
    }

    void draw(bulkkot::Canvas& canvas) const override {
        view_.draw(canvas, session_.get_board(), character_, session_.get_error());
        canvas.draw(fireworks_);
    }

    [[nodiscard]] std::string get_status() const override {
        const LadderSetup& setup = *session_.get_setup();
        if (session_.get_draw().has_started()) return "Started. New draw lets you edit again.";
        if (setup.skipped_rows.empty() || !session_.get_error().empty()) return {};
        return std::format("{} players. Skipped rows are listed below.", setup.names.size());
    }

    [[nodiscard]] bool uses_parameter(const bulkkot::Parameter& parameter) const override {
        return parameter.name != "players" ||
               (session_.get_setup()->names.empty() && !session_.get_draw().has_started());
    }
    [[nodiscard]] bool is_seed_hidden() const override { return !session_.get_draw().has_started(); }
    [[nodiscard]] std::string get_setup() const override { return session_.serialize(); }
    void apply_setup(const std::string& setup) override { session_.restore(setup); }

    void draw_controls(bulkkot::UiContext& ui) override { controls_.draw_controls(view_, ui); }
    void update_ui(bulkkot::UiContext& ui) override { controls_.update_ui(ui); }
    bool handle_dropped_file(const fs::path& file, bulkkot::UiContext& ui) override {
        return controls_.handle_dropped_file(file, ui);
    }
    [[nodiscard]] std::optional<bulkkot::UnsavedWork> get_unsaved_work() const override {
        return controls_.get_unsaved_work();
    }
    void confirm_close(bulkkot::UiContext& ui, const std::function<void()>& close) override {
        controls_.confirm_close(ui, close);
    }

private:
    LadderSession session_;
    LadderView view_;
    CharacterRenderer character_;
    bulkkot::ParticleSystem fireworks_ = create_prize_fireworks();
    LadderControls controls_;
};

}  // namespace

bulkkot::SceneEntry create_ladder_scene(const LadderTuning& tuning,
                                        const std::shared_ptr<CharacterProvider>& characters,
                                        LadderSetup setup) {
    const auto shared_setup = std::make_shared<LadderSetup>(std::move(setup));
    return {"ladder", "Ladder", "Type the names, and click one on the ladder.",
            [tuning, characters, shared_setup](const bulkkot::SceneContext& context) {
                // A non-interactive scene gets a copy, so that its draws are not recorded.
                return std::make_unique<LadderScene>(
                    tuning, characters,
                    context.interactive ? shared_setup : std::make_shared<LadderSetup>(*shared_setup),
                    context);
            }};
}

bool is_ladder_file(const fs::path& file) {
    return bulkkot::get_extension(file) == draw_extension || is_name_file(file);
}

bulkkot::SceneEntry create_ladder_document(const LadderTuning& tuning,
                                           const std::shared_ptr<CharacterProvider>& characters,
                                           const fs::path& file) {
    LadderSetup setup = load_ladder_setup(file);
    std::optional<std::string> seed =
        setup.loaded_draw.transform([](const LadderDraw& draw) { return draw.get_seed(); });
    bulkkot::SceneEntry document = create_ladder_scene(tuning, characters, std::move(setup));
    document.title = "Ladder: " + bulkkot::truncate_utf8(bulkkot::to_printable(file.stem().string()), 30);
    document.files = {file};
    document.seed = std::move(seed);
    return document;
}

}  // namespace game
