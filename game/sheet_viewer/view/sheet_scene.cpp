#include "game/sheet_viewer/view/sheet_scene.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/sheet_viewer/view/sheet_panel.hpp"

namespace game {
namespace {

using bulkkot::Duration;

constexpr Duration replay_delay = std::chrono::milliseconds(800);
/// Limits polling, because a directory may have thousands of files.
constexpr std::size_t files_checked_per_frame = 100;

std::size_t find_first_animated_clip(const std::vector<bulkkot::Clip>& clips) {
    const auto is_animated = [](const bulkkot::Clip& clip) { return clip.frames.size() > 1; };
    return static_cast<std::size_t>(std::ranges::find_if(clips, is_animated) - clips.begin()) % clips.size();
}

class SheetScene final : public bulkkot::Scene {
public:
    SheetScene(std::shared_ptr<SheetDocument> document, std::shared_ptr<CharacterProvider> characters,
               const bulkkot::SceneContext& context)
        : document_(std::move(document)),
          characters_(std::move(characters)),
          atlas_(&context.atlas),
          interactive_(context.interactive),
          revision_(document_->get_revision()),
          view_(std::in_place, *document_, *atlas_),
          state_{.clip = find_first_animated_clip(get_clips())},
          animator_(make_animation()) {}

    void update(const bulkkot::Tick& tick) override {
        for (const glm::vec2 click : tick.input.clicks)
            toggle_held_frame(view_ ? view_->find_frame_at(click, tick.size) : std::nullopt);
        const std::optional<Duration> length = animator_.get_animation().get_duration();
        if (interactive_ && animator_.has_ended() && animator_.get_time() > *length + replay_delay)
            animator_.seek({});
        animator_.advance(bulkkot::tick_length);
    }

    bool seek(Duration time) override {
        animator_.seek(time);
        return true;
    }

    void draw(bulkkot::Canvas& canvas) const override {
        if (view_) view_->draw(canvas, state_, get_displayed_frame(canvas.view().blend));
    }

    void draw_controls(bulkkot::UiContext& ui) override {
        draw_sheet_controls(*document_, state_, get_displayed_frame(1), characters_, ui);
        ui.post([this] { sync_with_document(); });
    }

    void update_ui(bulkkot::UiContext& ui) override {
        if (std::ranges::contains(ui.shortcuts, 's', &bulkkot::Shortcut::letter))
            ui.post([this, &ui] { export_sheet(*document_, ui); });
        if (++frames_since_check_ * files_checked_per_frame >= document_->get_sheet().files.size()) {
            frames_since_check_ = 0;
            ui.post([this] { document_->reload_if_changed(); });
        }
        ui.post([this] { sync_with_document(); });
        bulkkot::widgets::draw_reload_banner(document_->get_error(), ui.scene_width);
    }

    [[nodiscard]] std::optional<bulkkot::UnsavedWork> get_unsaved_work() const override {
        if (!document_->has_unexported_edits()) return {};
        return bulkkot::UnsavedWork{".json", [this](const std::filesystem::path& file) {
                                        bulkkot::export_sheet(document_->get_sheet(), file);
                                    }};
    }

    void confirm_close(bulkkot::UiContext& ui, const std::function<void()>& close) override {
        if (!document_->has_unexported_edits()) return close();
        ui.dialog.open(
            std::format("Export your changes to {}?", bulkkot::abbreviate_home(document_->destination)),
            {{"Export", [document = document_, &ui, close] { export_sheet(*document, ui, close); }},
             {"Discard", close}});
    }

private:
    [[nodiscard]] const std::vector<bulkkot::Clip>& get_clips() const { return document_->get_sheet().clips; }
    [[nodiscard]] bulkkot::Animation make_animation() const {
        return {document_->get_sheet(), get_clips()[state_.clip]};
    }

    [[nodiscard]] std::size_t get_displayed_frame(float blend) const {
        const Duration ahead = bulkkot::from_seconds((1 - blend) * bulkkot::to_seconds(bulkkot::tick_length));
        return state_.held_frame.value_or(animator_.get_animation().frame_at(animator_.get_time() - ahead));
    }

    /// Also selects a clip that contains `frame`.
    void toggle_held_frame(std::optional<std::size_t> frame) {
        state_.held_frame = frame == state_.held_frame ? std::nullopt : frame;
        const auto contains_frame = [&](const bulkkot::Clip& clip) {
            return std::ranges::contains(clip.frames, frame);
        };
        const auto other = std::ranges::find_if(get_clips(), contains_frame);
        if (contains_frame(get_clips()[state_.clip]) || other == get_clips().end()) return;
        state_.clip = static_cast<std::size_t>(other - get_clips().begin());
        animator_ = bulkkot::Animator(make_animation());
    }

    /// Must follow every command that changes `document_` or `state_`, before the next tick or draw.
    void sync_with_document() {
        if (state_.clip >= get_clips().size()) state_.clip = 0;
        if (state_.held_frame >= document_->get_sheet().frames.size()) state_.held_frame.reset();
        sync_animator();
        if (std::exchange(revision_, document_->get_revision()) != document_->get_revision())
            view_.emplace(*document_, *atlas_);
    }

    void sync_animator() {
        // Playback continues from the same step, so that dragging the fps slider causes no jump.
        const bulkkot::Animation updated = make_animation();
        if (updated == animator_.get_animation()) return;
        const std::int64_t step =
            animator_.get_animation().get_step_at(animator_.get_time()) % updated.get_cycle_step_count();
        animator_ = bulkkot::Animator(updated);
        animator_.seek(updated.get_step_start(step));
    }

    /// Outlives the scene, so that Restart keeps the edits.
    std::shared_ptr<SheetDocument> document_;
    std::shared_ptr<CharacterProvider> characters_;
    bulkkot::Atlas* atlas_;
    bool interactive_;
    int revision_;
    std::size_t frames_since_check_ = 0;
    /// Empty if the reloaded sheet does not fit in the atlas.
    std::optional<SheetView> view_;
    SheetViewState state_;
    bulkkot::Animator animator_;
};

}  // namespace

bulkkot::SceneEntry create_sheet_scene(const std::filesystem::path& file,
                                       const std::shared_ptr<CharacterProvider>& characters) {
    const auto document = std::make_shared<SheetDocument>(file);
    const auto open = [document, characters](const bulkkot::SceneContext& context) {
        return std::make_unique<SheetScene>(document, characters, context);
    };
    const bulkkot::Sheet& sheet = document->get_sheet();
    const bulkkot::Animation animation(sheet, sheet.clips[find_first_animated_clip(sheet.clips)]);
    return {"sheet",
            std::format("Sheet: {}",
                        bulkkot::truncate_utf8(bulkkot::to_printable(bulkkot::get_sheet_name(file)), 30)),
            "Click a frame to hold it, and again to play.",
            open,
            document->get_sheet().files,
            {},
            animation.get_duration().value_or(animation.get_cycle_duration())};
}

}  // namespace game
