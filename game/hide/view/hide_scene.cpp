#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/particle_system.hpp"
#include "bulkkot/ui/ui_context.hpp"
#include "game/game.hpp"
#include "game/hide/best_score.hpp"
#include "game/hide/hide_bot.hpp"
#include "game/hide/view/scoreboard.hpp"
#include "game/presets.hpp"

namespace game {
namespace {

using namespace std::chrono_literals;
using bulkkot::rgb;

constexpr const char* hide_name = "hide";

/// Limits the brightness, which without bloom would clip to white.
bulkkot::Effect make_shell_effect() {
    bulkkot::Effect shell = load_preset("peony");
    for (bulkkot::Emitter& emitter : shell.emitters) {
        emitter.brightness = std::min(emitter.brightness, 2.0F);
        emitter.size = {6};
    }
    return shell;
}

class HideScene final : public bulkkot::Scene {
public:
    HideScene(const HideTuning& tuning, const std::shared_ptr<CharacterProvider>& characters,
              std::shared_ptr<BestScore> best, const bulkkot::SceneContext& context)
        : best_(std::move(best)),
          character_(characters, context.atlas),
          view_(context.atlas),
          state_(tuning, context.seed, {context.size, character_.get_aspect_ratio()}),
          random_(context.seed, "hide fireworks") {
        if (!context.interactive) bot_.emplace();
    }

    void on_parameters_changed() override { character_.sync_with_tuning(); }

    void update(const bulkkot::Tick& tick) override {
        const Playfield field(tick.size, character_.get_aspect_ratio());
        const int score = state_.get_score();
        if (bot_) {
            bot_->play_tick(state_, field);
        } else {
            state_.tick(field, tick.input.pointer, tick.input.clicks);
        }
        if (state_.get_score() > score) launch_fireworks(tick.start, field);
        fireworks_.advance(tick.start, tick.end());
    }

    void draw(bulkkot::Canvas& canvas) const override {
        const Playfield field(canvas.view().size, character_.get_aspect_ratio());
        view_.draw(canvas, state_, field, character_);
        canvas.draw(fireworks_);
        draw_scoreboard(canvas, state_, field, view_, best_->get_value());
    }

    void update_ui(bulkkot::UiContext& ui) override {
        ui.post([this] { best_->record(state_.get_score()); });
    }

    bool handle_dropped_file(const std::filesystem::path& file, bulkkot::UiContext& ui) override {
        return character_.handle_file_drop(file, ui, hide_name);
    }

private:
    /// Launches more shells for a longer streak.
    void launch_fireworks(bulkkot::Duration now, const Playfield& field) {
        constexpr std::array colors{star_gold, rgb(0xFF4D6D), rgb(0x4DD2FF), rgb(0x7DFF8A), rgb(0xC58CFF)};
        const glm::vec2 target_position = state_.get_runners().front().position;
        for (int shell = 0; shell <= state_.get_streak(); ++shell) {
            const glm::vec2 offset =
                bulkkot::direction(random_.uniform(-bulkkot::pi, bulkkot::pi)) * 260.0F * field.unit;
            fireworks_.play({.start = now + shell * 90ms,
                             .position = shell == 0 ? target_position
                                                    : glm::clamp(target_position + offset, field.bounds.min,
                                                                 field.bounds.max),
                             .scale = field.unit * (shell == 0 ? 1.15F : random_.uniform(0.65F, 0.85F)),
                             .color = colors.at(static_cast<std::size_t>(shell) % colors.size())});
        }
    }

    std::shared_ptr<BestScore> best_;
    CharacterRenderer character_;
    HideView view_;
    HideGameState state_;
    std::optional<HideBot> bot_;
    bulkkot::Random random_;
    bulkkot::ParticleSystem fireworks_{make_shell_effect()};
};

}  // namespace

bulkkot::SceneEntry create_hide_scene(bulkkot::Parameters& parameters,
                                      const std::shared_ptr<CharacterProvider>& characters) {
    const HideTuning tuning{parameters.group(hide_name)};
    const auto best = std::make_shared<BestScore>(bulkkot::get_data_directory() / "bulkkot" / "hide.toml");
    return {hide_name, "Hide", "The pointer is a torch. Watch for a glint.",
            [tuning, characters, best](const bulkkot::SceneContext& context) {
                return std::make_unique<HideScene>(tuning, characters, best, context);
            }};
}

}  // namespace game
