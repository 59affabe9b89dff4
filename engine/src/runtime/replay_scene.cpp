#include "bulkkot/runtime/game.hpp"

#include <algorithm>
#include <format>
#include <iterator>
#include <limits>
#include <set>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "runtime/replay.hpp"

namespace bulkkot {
namespace {

class ReplayScene final : public Scene {
public:
    ReplayScene(std::string name, std::shared_ptr<const Replay> replay,
                const std::function<std::shared_ptr<Game>()>& create_game, const SceneContext& context)
        : name_(std::move(name)), replay_(std::move(replay)), game_(create_game()), size_(replay_->size) {
        with_error_context(name_, [&] {
            if (!replay_->game.empty() && replay_->game != game_->title)
                throw Error(
                    std::format("it is a replay of {}. Open it in that game.", to_printable(replay_->game)));
            const auto entry = std::ranges::find(game_->scenes, replay_->scene, &SceneEntry::name);
            if (entry == game_->scenes.end())
                throw Error(
                    std::format("this game has no scene '{}'. Open the replay in the game that recorded it.",
                                to_printable(replay_->scene)));
            apply_settings(replay_->settings);
            scene_ = entry->open({replay_->seed, size_, context.atlas, true, context.is_offline});
        });
    }

    void update(const Tick& tick) override {
        input_ = input_.get_held_state();
        if (next_event_index_ < replay_->events.size() &&
            replay_->events[next_event_index_].tick <= tick_count_)
            with_error_context(name_, [&] { apply_event(replay_->events[next_event_index_++]); });
        ++tick_count_;
        scene_->update({tick.start, size_, input_, tick.profiler});
    }

    void draw(Canvas& canvas) const override {
        const View full_view = canvas.view();
        canvas.fit(size_);
        scene_->draw(canvas);
        canvas.set_camera({});
        constexpr int top = std::numeric_limits<int>::max();
        if (input_.pointer) {
            canvas.disc(*input_.pointer, 7, {rgb(0x000000, 0.6F), top});
            canvas.disc(*input_.pointer, 5, {input_.held ? rgb(0xFFB347) : Color(1), top});
        }
        // Letterbox a view with another aspect ratio.
        const glm::vec2 end = full_view.size * full_view.pixel_ratio / canvas.view().pixel_ratio;
        for (const glm::vec2 corner : {glm::vec2(size_.x, 0), glm::vec2(0, size_.y)})
            canvas.box({corner, end}, 0, {rgb(0x000000), top});
    }

    [[nodiscard]] std::string get_status() const override {
        return tick_count_ > replay_->ticks ? "The replay is over. Restart plays it again." : "";
    }

private:
    void apply_settings(const Replay::Settings& settings) {
        for (const auto& [key, value] : settings) {
            // Display parameters belong to the machine that plays the replay.
            if (!key.starts_with("display.")) game_->parameters.at(key).assign(value);
        }
    }

    void apply_event(const Replay::Event& event) {
        input_ = event.input;
        size_ = event.size;
        apply_settings(event.settings);
        if (!event.settings.empty()) scene_->on_parameters_changed();
        if (event.setup) scene_->apply_setup(*event.setup);
    }

    std::string name_;
    std::shared_ptr<const Replay> replay_;
    std::shared_ptr<Game> game_;
    std::unique_ptr<Scene> scene_;
    glm::vec2 size_;
    Input input_;
    std::size_t next_event_index_ = 0;
    std::int64_t tick_count_ = 0;
};

/// Returns the files that the game reads at any time during `replay`.
std::vector<std::filesystem::path> collect_input_files(const Replay& replay, Game& game) {
    const Parameters::Snapshot snapshot = game.parameters.create_snapshot();
    std::set<std::filesystem::path> files;
    const auto collect = [&](const Replay::Settings& settings) {
        for (Parameter& parameter : game.parameters) {
            const auto found = settings.find(parameter.get_key());
            if (found == settings.end() || found->second.empty() ||
                !std::holds_alternative<std::filesystem::path>(parameter.value))
                continue;
            parameter.assign(found->second);
            if (!files.insert(std::get<std::filesystem::path>(parameter.value)).second) continue;
            std::ranges::copy(game.get_input_files(), std::inserter(files, files.end()));
        }
    };
    collect(replay.settings);
    for (const Replay::Event& event : replay.events) {
        if (!event.settings.empty()) collect(event.settings);
    }
    game.parameters.restore(snapshot);
    return {files.begin(), files.end()};
}

}  // namespace

bool is_replay_file(const std::filesystem::path& file) {
    return get_extension(file) == replay_extension;
}

SceneEntry load_replay_scene(const std::filesystem::path& file,
                             const std::function<std::shared_ptr<Game>()>& create_game) {
    const auto replay = std::make_shared<const Replay>(load_replay(file));
    const auto open = [name = file.string(), replay, create_game](const SceneContext& context) {
        return std::make_unique<ReplayScene>(name, replay, create_game, context);
    };
    std::vector<std::filesystem::path> files =
        with_error_context(file.string(), [&] { return collect_input_files(*replay, *create_game()); });
    files.push_back(file);
    return {"replay",
            std::format("Replay: {}", truncate_utf8(to_printable(file.stem().string()), 30)),
            "The dot is the recorded pointer.",
            open,
            files,
            replay->seed,
            replay->ticks * tick_length,
            glm::clamp(glm::ivec2(glm::round(replay->size)), 16, 8192)};
}

}  // namespace bulkkot
