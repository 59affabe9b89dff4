#include "app/window_driver.hpp"

#include <exception>
#include <thread>
#include <utility>

#include "app/input_handler.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/file_watcher.hpp"
#include "bulkkot/io/files.hpp"
#include "gl/gpu_timer.hpp"
#include "io/settings.hpp"
#include "runtime/user_files.hpp"
#include "window/tick_budget.hpp"

namespace bulkkot {
namespace {

class WindowDriver {
public:
    WindowDriver(Game& game, const PlayOptions& options, const Parameters::Snapshot& settings_baseline)
        : window_(game.title, options.size),
          overlay_(window_, game.starts_with_overlay),
          state_{.scenes = {game, subtract_overlay_width(options), true},
                 .renderer = Renderer(window_.get_device()),
                 .pacer = FramePacer({}),
                 .settings_file = options.settings.value_or(get_default_settings_file(game))} {
        state_.renderer.timer = &gpu_timer_;
        state_.settings_baselines[state_.settings_file] = settings_baseline;
    }

    void run() {
        const SignalGuard signal_guard;
        std::exception_ptr failure;
        try {
            run_until_closed();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        requests_.save_recovery_files();
        state_.recording.finish();
        if (failure) std::rethrow_exception(failure);
    }

private:
    /// Dear ImGui's layout needs a few frames to settle after a change.
    static constexpr int settle_frame_count = 5;
    /// Limits a software-rendered frame to a few seconds, so that no parameter or file freezes the window.
    static constexpr double max_software_fill_cost = 3e8;

    void run_until_closed() {
        window_.show();
        state_.pacer.skip_to(get_wall_time());
        while (!window_.should_close() && !SignalGuard::is_interrupted()) {
            if (window_.is_minimized()) {
                Window::wait_for_events();
                input_.process_events(window_.poll_events(), window_.get_metrics());
                requests_.apply_requests();
                state_.pacer.skip_to(get_wall_time());
            } else if (pending_frame_count_ > 0) {
                run_paced_frame(window_.poll_events());
            } else {
                wait_for_activity();
            }
        }
    }

    [[nodiscard]] Duration get_wall_time() const { return state_.profiler.get_elapsed_time(); }

    [[nodiscard]] PlayOptions subtract_overlay_width(PlayOptions options) const {
        options.size.x -= overlay_.get_panel_width(static_cast<float>(options.size.x));
        return options;
    }

    /// Draws nothing until there is input or a file of the document changes.
    void wait_for_activity() {
        Window::wait_for_events();
        const std::vector<WindowEvent> events = window_.poll_events();
        bool is_active = !events.empty();
        document_files_.reload_changed([&](const auto&) { is_active = true; });
        if (!is_active) return;
        // Enough frames for the scene's own FileWatcher to retry a failed reload.
        pending_frame_count_ = 100;
        state_.pacer.skip_to(get_wall_time());
        run_paced_frame(events);
    }

    void run_paced_frame(const std::vector<WindowEvent>& events) {
        const Duration start_time = get_wall_time();
        // The query costs round trips to the display server.
        if (start_time >= next_rate_query_time_) {
            state_.display_rate = window_.get_display_rate();
            next_rate_query_time_ = start_time + std::chrono::seconds(1);
        }
        const DisplayParameters& display = state_.scenes.get_game().display;
        window_.set_vsync(display.vsync);
        state_.pacer.frame_cap = display.frame_cap;
        const FramePacer::Frames frames = state_.pacer.start_frame(start_time, state_.display_rate);
        state_.profiler.begin_frame(frames.wall_interval);
        state_.profiler.end_frame(run_window_frame(events, frames));
        gpu_timer_.report_finished_frames(state_.profiler);
        if (state_.limit_search && !state_.limit_search->is_done()) step_limit_search();

        UiContext& ui = state_.ui;
        const EventRouter& router = input_.get_router();
        const bool is_active = std::exchange(ui.needs_redraw, false) || !ui.playback.paused ||
                               !events.empty() || router.has_pending_events() ||
                               router.get_mouse().left_down || ui.toast.is_visible() ||
                               state_.recording.is_active();
        pending_frame_count_ = std::max(pending_frame_count_ - 1, is_active ? settle_frame_count : 0);
        if (pending_frame_count_ == 0) document_files_.set_files(state_.scenes.get_entry().files);
        std::this_thread::sleep_for(
            std::chrono::duration<double>(state_.pacer.get_next_start() - get_wall_time()));
    }

    /// Returns the number of ticks that ran.
    int run_window_frame(const std::vector<WindowEvent>& events, FramePacer::Frames frames) {
        const WindowMetrics metrics = window_.get_metrics();
        input_.process_events(events, metrics);
        const auto panel_width = static_cast<float>(overlay_.get_panel_width(metrics.get_width()));
        const Surface surface{.size = metrics.pixels -
                                      glm::ivec2(std::lround(panel_width * metrics.pixels_per_unit), 0)};
        UiContext& ui = state_.ui;
        frames = state_.recording.is_active() ? state_.recording.pace_frames(frames, ui.playback.paused)
                                              : tick_budget_.limit_frames(frames, ui.playback.scale);
        const int tick_count = run_scene_frame(frames, surface, metrics.pixels_per_unit);
        if (std::exchange(input_.is_screenshot_requested, false))
            ui.toast.try_run([&] { save_screenshot(surface); });
        state_.recording.capture_frame(surface, frames.count > 0, ui.toast);
        {
            const Zone zone(&state_.profiler, "overlay");
            overlay_.run(state_, metrics, input_.get_router().get_mouse());
            gpu_timer_.end_frame(state_.profiler.get_frame_number());
        }
        requests_.apply_requests();
        const Zone zone(&state_.profiler, "swap");
        window_.present();
        return tick_count;
    }

    /// An error pauses the scene or blanks the frame. The window, and any unsaved work, remains.
    int run_scene_frame(const FramePacer::Frames& frames, const Surface& surface, float pixel_ratio) {
        UiContext& ui = state_.ui;
        Loop& loop = state_.scenes.get_loop();
        loop.profiler = &state_.profiler;
        loop.resize(glm::vec2(surface.size) / pixel_ratio);
        if (window_.get_device().is_software) loop.max_fill_cost = max_software_fill_cost;
        for (int index = 0; index < frames.count && !ui.playback.paused; ++index)
            state_.timing_view.advance(frames.length);

        const bool was_thinned = state_.last_stats.thinned;
        const auto submit = [&](const CommandList& list) {
            state_.last_stats = state_.renderer.draw(list, surface);
            gpu_timer_.begin_pass("overlay");
        };
        const auto handle_error = [&](FramePhase phase, const std::exception& error) {
            ui.toast.show_error(error);
            if (phase == FramePhase::draw) return submit({});
            ui.playback.paused = true;
        };
        const FrameResult result = state_.scenes.run_frame(
            {frames.count * frames.length, frames.length, ui.playback, pixel_ratio, handle_error}, submit);
        tick_budget_.record_ticks(result.tick_count, result.update_time);
        // The overlay's status line also reports thinning, but may be hidden or show another status.
        if (state_.last_stats.thinned && !was_thinned && !ui.toast.is_visible())
            ui.toast.show_message(thinning_message);
        return result.tick_count;
    }

    void step_limit_search() {
        state_.ui.needs_redraw = true;
        if (!state_.ui.toast.try_run([&] { state_.limit_search->step(); })) state_.limit_search.reset();
        state_.pacer.skip_to(get_wall_time());
    }

    void save_screenshot(const Surface& surface) {
        const std::filesystem::path file = create_user_file_path(state_.scenes.get_game(), "Pictures",
                                                                 state_.scenes.get_entry().name, ".png");
        save_png(read_image(surface), file);
        state_.ui.toast.show_message("Saved " + abbreviate_home(file));
    }

    /// Declared first, so that its context outlives every OpenGL object below.
    Window window_;
    Overlay overlay_;
    OverlayState state_;
    GpuTimer gpu_timer_{window_.get_device()};
    RequestHandler requests_{state_, window_};
    InputHandler input_{state_, window_, overlay_, requests_};
    FileWatcher document_files_;
    TickBudget tick_budget_;
    int pending_frame_count_ = settle_frame_count;
    Duration next_rate_query_time_{};
};

}  // namespace

void run_in_window(Game& game, PlayOptions options) {
    if (std::error_code ignored; !options.settings && exists(get_default_settings_file(game), ignored))
        options.settings = get_default_settings_file(game);
    // The baseline excludes `--set`, so that those values count as changes when the settings are saved.
    Parameters baseline = game.parameters;
    apply_options(game, options);
    if (options.settings) load_settings(baseline, *options.settings);
    WindowDriver(game, options, baseline.create_snapshot()).run();
}

}  // namespace bulkkot
