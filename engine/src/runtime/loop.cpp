#include "runtime/loop.hpp"

#include <algorithm>
#include <utility>

namespace bulkkot {

void Loop::click(glm::vec2 position) {
    frame_events_.clicks.push_back(position);
    ++unreleased_click_count_;
}

void Loop::release(glm::vec2 position) {
    if (unreleased_click_count_ == 0) return;
    frame_events_.releases.push_back(position);
    --unreleased_click_count_;
}

void Loop::queue_frame_events() {
    const Input events = std::exchange(frame_events_, {});
    input_.clicks.insert(input_.clicks.end(), events.clicks.begin(), events.clicks.end());
    input_.releases.insert(input_.releases.end(), events.releases.begin(), events.releases.end());
    input_.presses.insert(input_.presses.end(), events.presses.begin(), events.presses.end());
    input_.scroll += events.scroll;
    paused_click_.reset();
}

void Loop::drop_frame_events() {
    const Input events = std::exchange(frame_events_, {});
    if (!events.clicks.empty()) paused_click_ = events.clicks.back();
    // A click from before the pause still gets its release.
    unreleased_click_count_ = unreleased_click_count_ + events.releases.size() - events.clicks.size();
    if (unreleased_click_count_ == 0 || events.releases.empty()) return;
    input_.releases.push_back(events.releases.front());
    --unreleased_click_count_;
}

FrameResult Loop::run_frame(const FrameOptions& options, Assets& assets, const FrameSink& submit) {
    const auto run_phase = [&](FramePhase phase, const auto& action) {
        const Zone zone(profiler, phase == FramePhase::update ? "update" : "submit");
        try {
            action();
        } catch (const std::exception& error) {
            if (!options.handle_error) throw;
            options.handle_error(phase, error);
        }
    };
    FrameResult result;
    const auto start_time = std::chrono::steady_clock::now();
    run_phase(FramePhase::update, [&] {
        for (Duration remaining = options.elapsed; remaining > Duration();
             remaining -= options.display_interval)
            result.tick_count += advance(std::min(remaining, options.display_interval), options.playback);
    });
    result.update_time =
        from_seconds(std::chrono::duration<double>(std::chrono::steady_clock::now() - start_time).count());
    run_phase(FramePhase::draw, [&] { submit(draw(assets, options.pixel_ratio)); });
    return result;
}

int Loop::advance(Duration elapsed, const Playback& playback) {
    if (playback.paused || playback.scale <= 0) {
        drop_frame_events();
    } else {
        queue_frame_events();
    }
    const Duration previous_time = get_time();
    timeline_.advance(elapsed, playback);
    return run_due_ticks(previous_time);
}

int Loop::single_step() {
    if (paused_click_) {
        click(*paused_click_);
        if (!input_.held) release(*paused_click_);
    }
    queue_frame_events();
    const Duration previous_time = get_time();
    timeline_.step_one_tick();
    return run_due_ticks(previous_time);
}

void Loop::run_until(Duration time, double rate) {
    const Duration frame = from_seconds(1 / rate);
    while (get_time() < time) advance(std::min(frame, time - get_time()));
}

bool Loop::seek(Duration time) {
    Timeline target_timeline;
    if (!scene_->seek(target_timeline.jump_to(time))) return false;
    timeline_ = target_timeline;
    queue_frame_events();
    run_due_ticks(time);
    return true;
}

int Loop::run_due_ticks(Duration frame_start) {
    int ticks = 0;
    if (replay_writer && timeline_.is_tick_due()) replay_writer->record_setup(scene_->get_setup());
    for (; timeline_.is_tick_due(); ++ticks) {
        Tick tick{timeline_.take_tick(), size_, std::exchange(input_, input_.get_held_state())};
        // Interpolate the pointer across the frame's ticks, or a trail would clump at low frame rates.
        if (input_.pointer && last_pointer_ && tick.input.clicks.empty() && get_time() > frame_start) {
            const double fraction =
                to_seconds(tick.start - frame_start) / to_seconds(get_time() - frame_start);
            tick.input.pointer = *last_pointer_ + (*input_.pointer - *last_pointer_) *
                                                      static_cast<float>(std::max(fraction, 0.0));
        }
        if (!tick.input.clicks.empty()) last_pointer_.reset();
        tick.profiler = profiler;
        if (replay_writer) replay_writer->record_tick(tick.input, tick.size);
        scene_->update(tick);
    }
    last_pointer_ = input_.pointer;
    return ticks;
}

CommandList Loop::draw(Assets& assets, float pixel_ratio) const {
    Canvas canvas(assets, {size_, pixel_ratio, timeline_.get_time(), timeline_.get_blend_factor(), profiler,
                           max_fill_cost});
    scene_->draw(canvas);
    return canvas.finish();
}

}  // namespace bulkkot
