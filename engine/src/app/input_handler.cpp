#include "app/input_handler.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace bulkkot {

void InputHandler::process_events(const std::vector<WindowEvent>& window_events,
                                  const WindowMetrics& metrics) {
    const Gamepad gamepad = Window::read_gamepad();
    const GameEvents events = router_.route_events(*window_, window_events, gamepad);
    for (const KeyEvent& press : events.key_presses) handle_hotkey(press, metrics);
    if (!events.dropped_files.empty()) requests_->drop_files(events.dropped_files);
    if (events.is_close_requested || std::exchange(state_->scenes.get_game().is_quit_requested, false))
        requests_->request_quit();

    Loop& loop = state_->scenes.get_loop();
    const float scale = metrics.coordinates_per_unit;
    for (const glm::vec2 click : events.clicks) loop.click(click / scale);
    for (const glm::vec2 release : events.releases) loop.release(release / scale);
    loop.scroll(events.scroll);
    loop.set_held_keys(router_.get_held_keys(), gamepad.sticks);
    for (const Key key : events.presses) loop.press(key);
    const glm::vec2 pointer = router_.get_mouse().position / scale;
    const bool is_over_scene = Rect{{0, 0}, loop.get_size()}.contains(pointer) && router_.get_mouse().inside;
    loop.set_pointer(is_over_scene ? std::optional(pointer) : std::nullopt, router_.is_dragging_scene());
}

void InputHandler::handle_hotkey(const KeyEvent& press, const WindowMetrics& metrics) {
    SceneManager& scenes = state_->scenes;
    UiContext& ui = state_->ui;
    const int key = press.key;
    const auto scene_count = static_cast<int>(std::min<std::size_t>(scenes.get_game().scenes.size(), 9));
    for (const int first : {GLFW_KEY_1, GLFW_KEY_KP_1}) {
        if (key >= first && key < first + scene_count) scenes.activate(static_cast<std::size_t>(key - first));
    }
    if (key == static_cast<int>(scenes.get_game().pause_key)) ui.playback.paused = !ui.playback.paused;
    if (key == GLFW_KEY_F1) overlay_->toggle(metrics.get_width(), ui.toast);
    if (key == GLFW_KEY_F9) state_->recording.toggle(scenes, ".mp4");
    if (key == GLFW_KEY_F11) window_->toggle_full_screen();
    if (key == GLFW_KEY_F12) is_screenshot_requested = true;
    if (!has_control_modifier(press) || key < GLFW_KEY_A || key > GLFW_KEY_Z) return;
    if (key == GLFW_KEY_Q) return requests_->request_quit();
    ui.shortcuts.push_back(
        {static_cast<char>('a' + key - GLFW_KEY_A), (press.modifiers & GLFW_MOD_SHIFT) != 0});
}

}  // namespace bulkkot
