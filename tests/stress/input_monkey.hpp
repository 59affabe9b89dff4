#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "bulkkot/core/random.hpp"
#include "bulkkot/runtime/game.hpp"
#include "bulkkot/ui/ui_context.hpp"

struct GLFWwindow;

namespace test {

/// Sends random input to the current window. It invokes the GLFW callbacks directly, which is much faster
/// than sending events through a display server.
class InputMonkey {
public:
    InputMonkey(bulkkot::Game& game, bulkkot::UiContext& ui, std::vector<std::filesystem::path> files,
                std::string_view seed);

    void send_random_input();
    /// Restores the window, parameters, scenes and document to a fixed state. Call it once a frame, with
    /// `step` in [0, `reset_step_count`).
    void reset_state(int step);
    static constexpr int reset_step_count = 30;

private:
    int pick_below(int bound) {
        return static_cast<int>(random_.next_below(static_cast<std::uint64_t>(bound)));
    }
    const auto& pick_item(const auto& items) { return items[random_.next_below(items.size())]; }

    void tap_key(int key, int modifiers = 0);
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 0);
    void drag_on_panel();
    void type_random_text();
    void drop_file(const std::filesystem::path& file);
    void set_parameter_to_limit();

    bulkkot::Game* game_;
    bulkkot::UiContext* ui_;
    std::vector<std::filesystem::path> files_;
    bulkkot::Random random_;
    GLFWwindow* window_;
};

}  // namespace test
