
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/file_watcher.hpp"
#include "bulkkot/ui/ui_context.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "game/effect_editor/view/effect_scene.hpp"
#include "game/fireworks/show.hpp"
#include "game/fireworks/view/backdrop.hpp"
#include "game/game.hpp"

namespace game {
namespace {

using bulkkot::Duration;

constexpr const char* fireworks_hint = "Click the sky to launch a shell.";

class FireworksScene : public bulkkot::Scene {
public:
    FireworksScene(const FireworksTuning& tuning, const bulkkot::SceneContext& context,
                   const std::optional<ShowScript>& script = {})
        : tuning_(tuning),
          seed_(context.seed),
          size_(context.size),
          spark_count_(context.is_offline ? SparkCount::exact : SparkCount::capped),
          backdrop_(context.atlas) {
        start_show(script, {});
    }

    void on_parameters_changed() override { show_->apply_tuning_changes(); }
    void update(const bulkkot::Tick& tick) override {
        show_->update(tick.start, size_ = tick.size, tick.input.clicks);
    }
    bool seek(Duration time) override {
        show_->seek(time, size_);
        return true;
    }

    void draw(bulkkot::Canvas& canvas) const override {
        const std::vector<Light> lights = show_->get_sky().get_lights(canvas.view().time);
        canvas.set_bloom(tuning_.bloom);
        if (spark_count_ == SparkCount::capped)
            canvas.set_particle_limit({.particles = static_cast<double>(tuning_.spark_limit)});
        backdrop_.draw_sky(canvas, lights);
        for (const auto& [key, system] : show_->get_sky().get_systems()) canvas.draw(system);
        Backdrop::draw_skyline(canvas, lights);
    }

    [[nodiscard]] std::string get_status() const override {
        if (show_->is_finished()) return "The show is over. Restart plays it again.";
        if (get_capped_spark_count(tuning_) == tuning_.sparks) return {};
        return std::format("At the spark limit: {} in a burst.",
                           bulkkot::format_thousands(get_capped_spark_count(tuning_)));
    }

    void draw_controls(bulkkot::UiContext& ui) override {
        const std::string shell = tuning_.shell == "any" ? std::string(shell_names.front()) : tuning_.shell;
        bulkkot::widgets::draw_label("Editor");
        if (bulkkot::widgets::draw_button("Open " + shell,
                                          "Opens a copy of the selected shell in the effect editor.",
                                          bulkkot::widgets::get_item_width(1)))
            ui.document = create_preset_scene(shell);
    }

protected:
    /// If it throws Error, the current show continues.
    void start_show(const std::optional<ShowScript>& script, Duration start_time) {
        show_ = std::make_unique<Show>(tuning_, seed_, size_, script, start_time, spark_count_);
    }

private:
    FireworksTuning tuning_;
    std::string seed_;
    glm::vec2 size_;
    SparkCount spark_count_;
    Backdrop backdrop_;
    std::unique_ptr<Show> show_;
};

/// Plays a show file, and reloads it when it changes.
class ShowScriptScene final : public FireworksScene {
public:
    /// Outlives the scene, so that a restart plays the last valid version.
    struct WatchedScript {
        ShowScript script;
        bulkkot::FileWatcher watcher{};
    };

    ShowScriptScene(const FireworksTuning& tuning, const bulkkot::SceneContext& context,
                    std::shared_ptr<WatchedScript> source)
        : FireworksScene(tuning, context, source->script), source_(std::move(source)) {}

    void update_ui(bulkkot::UiContext& ui) override {
        ui.post([this, now = ui.now] { source_->watcher.reload_changed([&](const auto&) { reload(now); }); });
        bulkkot::widgets::draw_reload_banner(source_->watcher.get_error(), ui.scene_width);
    }

private:
    void reload(Duration time) {
        ShowScript script = load_show_script(source_->script.files.front());
        start_show(script, time);
        source_->script = std::move(script);
        source_->watcher.set_files(source_->script.files);
    }

    std::shared_ptr<WatchedScript> source_;
};

}  // namespace

bulkkot::SceneEntry create_fireworks_scene(const FireworksTuning& tuning) {
    return {"fireworks", "Fireworks", fireworks_hint, [tuning](const bulkkot::SceneContext& context) {
                return std::make_unique<FireworksScene>(tuning, context);
            }};
}

bulkkot::SceneEntry load_show_scene(const FireworksTuning& tuning, const std::filesystem::path& file) {
    const auto source = std::make_shared<ShowScriptScene::WatchedScript>(
        ShowScriptScene::WatchedScript{load_show_script(file)});
    source->watcher.set_files(source->script.files);
    const auto open = [tuning, source](const bulkkot::SceneContext& context) {
        return std::make_unique<ShowScriptScene>(tuning, context, source);
    };
    const Duration end = Show(tuning, {}, {1, 1}, source->script).get_length();
    return {"fireworks", "Show: " + file.filename().string(), fireworks_hint, open, source->script.files, {},
            end};
}

}  // namespace game
