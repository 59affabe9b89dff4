#pragma once

#include <memory>

#include "bulkkot/core/timeline.hpp"
#include "bulkkot/runtime/scene.hpp"
#include "canvas/command_list.hpp"
#include "runtime/replay.hpp"

namespace bulkkot {

enum class FramePhase { update, draw };

struct FrameOptions {
    Duration elapsed{};
    /// `elapsed` is divided into simulated display frames of this length; the last may be shorter.
    Duration display_interval = Duration::max();
    Playback playback{};
    float pixel_ratio = 1;
    /// If set, it receives the exceptions of each phase, and a frame whose update failed is still drawn.
    std::function<void(FramePhase, const std::exception&)> handle_error{};
};

struct FrameResult {
    int tick_count = 0;
    /// Wall time spent on the ticks.
    Duration update_time{};
};

using FrameSink = std::function<void(CommandList)>;

/// Runs a scene at the fixed tick rate. The window, `render`, `profile` and the tests differ only in the
/// elapsed time that they pass in and in where they draw.
class Loop {
public:
    /// If set, records the input of every tick.
    std::optional<ReplayWriter> replay_writer;
    Profiler* profiler = nullptr;
    /// Passed to the View of each frame.
    double max_fill_cost = View().most_work;

    Loop(std::unique_ptr<Scene> scene, glm::vec2 size) : scene_(std::move(scene)), size_(size) {}

    void resize(glm::vec2 size) { size_ = size; }
    /// Sets the pointer position at the end of the next frame.
    void set_pointer(std::optional<glm::vec2> pointer, bool held = false) {
        input_.pointer = pointer;
        input_.held = held;
    }
    void click(glm::vec2 position);
    /// The release is dropped if its click was dropped.
    void release(glm::vec2 position);
    /// Sets the keys that are down and the stick positions, until the next call.
    void set_held_keys(std::vector<Key> keys, const Sticks& sticks = {}) {
        input_.keys = std::move(keys);
        input_.sticks = sticks;
    }
    void press(Key key) { frame_events_.presses.push_back(key); }
    void scroll(float notches) { frame_events_.scroll += notches; }

    /// Runs the ticks of one frame, draws the scene and passes the result to `submit`. Every driver calls
    /// this.
    FrameResult run_frame(const FrameOptions& options, Assets& assets, const FrameSink& submit);

    /// Advances without drawing, and returns the number of ticks run. If `playback` is paused or its scale is
    /// 0, the frame's clicks, key presses and scrolling are dropped.
    int advance(Duration elapsed, const Playback& playback = {});
    /// Runs one tick, which receives the last click of the current pause.
    int single_step();
    /// Advances to `time` in frames of 1/`rate` s; the last frame may be shorter.
    void run_until(Duration time, double rate);

    /// Jumps to `time`. Returns false if the scene cannot seek.
    bool seek(Duration time);

    [[nodiscard]] CommandList draw(Assets& assets, float pixel_ratio = 1) const;

    [[nodiscard]] Duration get_time() const { return timeline_.get_time(); }
    [[nodiscard]] glm::vec2 get_size() const { return size_; }
    [[nodiscard]] Scene& get_scene() const { return *scene_; }

private:
    void queue_frame_events();
    void drop_frame_events();
    /// `frame_start` is the time before this frame advanced it.
    int run_due_ticks(Duration frame_start);

    std::unique_ptr<Scene> scene_;
    glm::vec2 size_;
    Timeline timeline_;
    /// Input for the next tick.
    Input input_;
    /// The clicks, releases, key presses and scrolling since the last frame.
    Input frame_events_;
    /// Clicks that were not dropped and have no release yet.
    std::size_t unreleased_click_count_ = 0;
    std::optional<glm::vec2> paused_click_;
    std::optional<glm::vec2> last_pointer_;
};

}  // namespace bulkkot
