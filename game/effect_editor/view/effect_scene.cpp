#include "game/effect_editor/view/effect_scene.hpp"

#include <imgui.h>

#include <utility>

#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/tools/baker.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/effect_editor/effect_document.hpp"
#include "game/effect_editor/effect_player.hpp"
#include "game/effect_editor/view/emitter_panel.hpp"
#include "game/effect_editor/view/file_panel.hpp"
#include "game/effect_editor/view/guides.hpp"
#include "game/effect_editor/view/timeline_bar.hpp"
#include "game/presets.hpp"

namespace game {
namespace {

using bulkkot::Duration;

constexpr Duration repeat_delay = std::chrono::milliseconds(400);
/// Keeps an extreme property value from freezing the editor.
constexpr bulkkot::ParticleLimit editing_limit{.particles = 5'000'000, .work = 3e8};
constexpr float grab_radius = 24;

class EffectScene final : public bulkkot::Scene {
public:
    EffectScene(std::shared_ptr<EffectDocument> document, const bulkkot::SceneContext& context)
        : document_(std::move(document)),
          revision_(document_->get_revision()),
          interactive_(context.interactive),
          player_(document_->get_effect(), bulkkot::create_solo_play(context.seed, context.size / 2.0F)) {}

    void update(const bulkkot::Tick& tick) override {
        if (interactive_) {
            const std::optional<Duration> length = get_effect_duration(document_->get_effect());
            if (length && player_.to_effect_time(tick.start) > *length + repeat_delay)
                player_.seek({}, tick.start);
            follow_pointer(tick.input);
        }
        player_.update(tick.start);
    }

    bool seek(Duration time) override {
        player_.seek(time, time);
        return true;
    }

    void draw(bulkkot::Canvas& canvas) const override {
        if (const float bloom = player_.get_system().effect().bloom; bloom > 0) canvas.set_bloom(bloom);
        if (interactive_) canvas.set_particle_limit(editing_limit);
        canvas.draw_at(player_.get_system(), player_.to_effect_time(canvas.view().time));
    }

    void draw_controls(bulkkot::UiContext& ui) override {
        draw_file_controls(*document_, ui);
        emitters_.draw(*document_, ui);
    }

    void update_ui(bulkkot::UiContext& ui) override {
        update_file_state(*document_, ui);
        end_edit(ui);
        const glm::vec2 center = glm::vec2(ui.scene_width, ImGui::GetIO().DisplaySize.y) / (2 * ui.unit);
        ui.post([this, center, now = ui.now, is_playing = !ui.playback.paused] {
            if (std::exchange(revision_, document_->get_revision()) != document_->get_revision())
                player_.set_effect(document_->get_effect(), now, is_playing);
            player_.set_anchor(center, now);
        });
        if (ui.playback.paused) drag_while_paused(ui);
        if (!ui.is_overlay_visible) return;
        draw_guides(emitters_.get_selected_emitter(document_->get_effect()), player_.get_position(),
                    player_.get_anchor(), ui.unit);
        if (const std::optional<Duration> time =
                timeline_.draw(document_->get_effect(), player_.to_effect_time(ui.now), ui))
            ui.post([this, time, now = ui.now] { player_.seek(*time, now); });
    }

    [[nodiscard]] std::optional<bulkkot::UnsavedWork> get_unsaved_work() const override {
        if (!document_->is_modified()) return {};
        return bulkkot::UnsavedWork{".toml", [this](const std::filesystem::path& file) {
                                        save_effect(document_->get_effect(), file);
                                    }};
    }

    void confirm_close(bulkkot::UiContext& ui, const std::function<void()>& close) override {
        confirm_unsaved_changes(*document_, ui, close);
    }

private:
    /// An edit lasts for one drag, or while a color picker is open, and Escape cancels it. A typed value is
    /// complete when it arrives.
    void end_edit(bulkkot::UiContext& ui) {
        const auto finish = [this] { document_->finish_edit(); };
        if (ui.dialog.is_open()) return ui.post(finish);
        if (bulkkot::widgets::is_escape_pressed()) {
            ui.post([this] { document_->cancel_edit(); });
            // It ends the drag, which would otherwise edit again.
            bulkkot::widgets::commit_text_input();
        }
        const bool is_dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().WantTextInput;
        if (!is_dragging && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ui.post(finish);
    }

    /// A click outside the handle teleports the emitter, which leaves no trail.
    void follow_pointer(const bulkkot::Input& input) {
        for (const glm::vec2 click : input.clicks) {
            const bool on_handle = glm::distance(click, player_.get_position()) < grab_radius;
            if (!on_handle && click != handled_click_) player_.teleport(click);
        }
        if (input.held && input.pointer) player_.move(*input.pointer);
        handled_click_.reset();
    }

    /// No tick runs while paused, so the pointer is read from Dear ImGui.
    void drag_while_paused(bulkkot::UiContext& ui) {
        const ImGuiIO& io = ImGui::GetIO();
        if (!io.MouseDown[ImGuiMouseButton_Left] || io.WantCaptureMouse) return;
        const glm::vec2 pointer = glm::vec2(io.MousePos.x, io.MousePos.y) / ui.unit;
        ui.post([this, pointer, now = ui.now, is_click = ImGui::IsMouseClicked(ImGuiMouseButton_Left)] {
            if (is_click) handled_click_ = pointer;
            player_.teleport(pointer);
            player_.seek(player_.to_effect_time(now), now);
        });
    }

    /// Outlives the scene, so that Restart keeps the edits.
    std::shared_ptr<EffectDocument> document_;
    int revision_;
    bool interactive_;
    EffectPlayer player_;
    /// A click that was handled while paused, before it was delivered to a tick.
    std::optional<glm::vec2> handled_click_;
    EmitterPanel emitters_;
    TimelineBar timeline_;
};

bulkkot::SceneEntry create_scene_entry(const std::shared_ptr<EffectDocument>& document) {
    std::vector<std::filesystem::path> files = list_image_files(document->get_effect());
    files.push_back(document->get_file());
    const auto open = [document](const bulkkot::SceneContext& context) {
        return std::make_unique<EffectScene>(document, context);
    };
    return {"effect",
            "Effect editor",
            "Drag in the scene to move the emitter.",
            open,
            files,
            {},
            get_effect_duration(document->get_effect())};
}

}  // namespace

bulkkot::SceneEntry create_effect_scene(const std::filesystem::path& file) {
    return create_scene_entry(std::make_shared<EffectDocument>(file));
}

bulkkot::SceneEntry create_preset_scene(std::string_view name) {
    const std::filesystem::path file =
        bulkkot::get_home_directory() / "Bulkkot" / (std::string(name) + ".toml");
    return create_scene_entry(std::make_shared<EffectDocument>(load_preset(name), file));
}

}  // namespace game
