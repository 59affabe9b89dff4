#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/ui/ui_context.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/character/view/character_renderer.hpp"
#include "game/character/view/clip_menu.hpp"
#include "game/game.hpp"
#include "game/wander/view/meadow.hpp"

namespace game {
namespace {

using bulkkot::direction;
using bulkkot::rgb;

constexpr const char* wander_name = "wander";
/// Fraction of `View::most_work` to use; the full budget would allow frames of several seconds.
constexpr double fill_cost_fraction = 0.125;

void draw_steering(bulkkot::Canvas& canvas, const Runner& runner, glm::vec2 position, float height) {
    const float width = std::clamp(height / 40, 1.0F, 3.0F);
    const glm::vec2 target = position + direction(runner.target) * height * 0.8F;
    canvas.line(position, target, width / 2, {rgb(0xFFD23F)});
    canvas.disc(target, 2 * width, {rgb(0xFFD23F)});
    const glm::vec2 tip = position + direction(runner.heading) * height * 0.6F;
    canvas.line(position, tip, width, {});
    for (const float side : {-0.5F, 0.5F})
        canvas.line(tip, tip - direction(runner.heading + side) * height / 8.0F, width, {});
}

class WanderScene final : public bulkkot::Scene {
public:
    WanderScene(const std::shared_ptr<CharacterProvider>& characters, const bulkkot::SceneContext& context)
        : tuning_(characters->get_tuning()),
          interactive_(context.interactive),
          window_(context.size),
          character_(characters, context.atlas),
          crowd_(tuning_, context.seed) {
        crowd_.sync_runner_count(compute_layout(window_).bounds);
    }

    void on_parameters_changed() override {
        character_.sync_with_tuning();
        crowd_.sync_runner_count(compute_layout(window_).bounds);
    }

    void update(const bulkkot::Tick& tick) override {
        window_ = tick.size;
        crowd_.tick(compute_layout(window_).bounds);
    }

    void draw(bulkkot::Canvas& canvas) const override {
        draw_meadow(canvas);
        const bulkkot::Zone zone = canvas.zone("crowd");
        const bulkkot::View& view = canvas.view();
        const auto [size, bounds] = compute_layout(view.size);
        std::span<const Runner> runners = crowd_.get_runners();
        // Positions do not depend on the index, so the first runners are spread evenly.
        if (interactive_) {
            const std::size_t count =
                get_drawable_count(tuning_, size * view.pixel_ratio, fill_cost_fraction * view.most_work);
            runners = runners.first(std::min(count, runners.size()));
        }
        omitted_count_ = std::ssize(crowd_.get_runners()) - std::ssize(runners);
        const CharacterRenderer::FrameState frame_state = character_.get_frame_state(view, size.y);
        for (const std::uint32_t i : sort_back_to_front(runners, bounds))
            character_.draw(canvas, frame_state, runners[i],
                            interpolate_position(runners[i], view.blend, bounds));
        if (!tuning_.show_steering) return;
        for (const Runner& runner : runners)
            draw_steering(canvas, runner, interpolate_position(runner, view.blend, bounds), size.y);
    }

    [[nodiscard]] std::string get_status() const override {
        if (omitted_count_ == 0) return {};
        return std::format("At the drawing limit: {} are not drawn.",
                           bulkkot::format_thousands(omitted_count_));
    }

    [[nodiscard]] bool uses_parameter(const bulkkot::Parameter& parameter) const override {
        const bool is_sliceable = !tuning_.sheet.empty() && character_.get_clips().get_sheet().is_sliced;
        return parameter.name == "columns"
                   ? is_sliceable
                   : parameter.name != "rows" || (is_sliceable && tuning_.columns > 0);
    }

    void draw_controls(bulkkot::UiContext& ui) override {
        const CharacterClips& clips = character_.get_clips();
        if (clips.get_sheet().clips.size() < 2) return;
        bulkkot::widgets::draw_label("Runs with");
        if (const auto selected = draw_clip_menu(clips.get_sheet(), clips.get_clip_name())) {
            ui.scene_switch = {wander_name, [clip = clips.get_sheet().clips[*selected].name](
                                                bulkkot::Parameters& parameters) {
                                   parameters.at("wander.clip").assign(clip);
                               }};
        }
    }

    bool handle_dropped_file(const std::filesystem::path& file, bulkkot::UiContext& ui) override {
        return character_.handle_file_drop(file, ui, wander_name);
    }

private:
    [[nodiscard]] CrowdLayout compute_layout(glm::vec2 window) const {
        return compute_crowd_layout(tuning_, character_.get_aspect_ratio(), window);
    }

    WanderTuning tuning_;
    bool interactive_;
    /// Runners that the last frame did not draw.
    mutable std::int64_t omitted_count_ = 0;
    glm::vec2 window_;
    CharacterRenderer character_;
    Crowd crowd_;
};

}  // namespace

bulkkot::SceneEntry create_wander_scene(const std::shared_ptr<CharacterProvider>& characters) {
    return {wander_name, "Wander", "Drag Count for a crowd, or drop a sprite sheet.",
            [characters](const bulkkot::SceneContext& context) {
                return std::make_unique<WanderScene>(characters, context);
            }};
}

}  // namespace game
