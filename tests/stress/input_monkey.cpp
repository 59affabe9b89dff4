#include "tests/stress/input_monkey.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <array>
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/unicode.hpp"

namespace test {
namespace {

constexpr glm::ivec2 default_size{640, 720};

/// GLFW has no getter for a callback; its setter returns the previous one.
void invoke_callback(auto set_callback, GLFWwindow* window, auto... arguments) {
    const auto callback = set_callback(window, nullptr);
    set_callback(window, callback);
    callback(window, arguments...);
}

glm::ivec2 get_window_size(GLFWwindow* window) {
    glm::ivec2 size{};
    glfwGetWindowSize(window, &size.x, &size.y);
    return size;
}

}  // namespace

InputMonkey::InputMonkey(bulkkot::Game& game, bulkkot::UiContext& ui,
                         std::vector<std::filesystem::path> files, std::string_view seed)
    : game_(&game), ui_(&ui), files_(std::move(files)), random_(seed), window_(glfwGetCurrentContext()) {}

void InputMonkey::send_random_input() {
    constexpr std::array keys{GLFW_KEY_1,      GLFW_KEY_2,      GLFW_KEY_3,     GLFW_KEY_4,
                              GLFW_KEY_SPACE,  GLFW_KEY_ESCAPE, GLFW_KEY_ENTER, GLFW_KEY_TAB,
                              GLFW_KEY_DELETE, GLFW_KEY_F12,    GLFW_KEY_LEFT,  GLFW_KEY_UNKNOWN};
    constexpr std::array shortcuts{GLFW_KEY_A, GLFW_KEY_C, GLFW_KEY_S, GLFW_KEY_V, GLFW_KEY_Y, GLFW_KEY_Z};
    constexpr std::array<glm::ivec2, 8> sizes{
        {{1, 1}, {1, 500}, {700, 1}, {480, 3}, {479, 40}, {481, 200}, default_size, default_size}};
    const glm::ivec2 size = get_window_size(window_);
    const auto pick_position = [&] {
        return glm::ivec2(pick_below(size.x + 20), pick_below(size.y + 20)) - 10;
    };
    const int choice = pick_below(100);
    if (ui_->dialog.is_open() && choice < 70) {
        const glm::ivec2 button_position = size / 2 + glm::ivec2(pick_below(360) - 180, 12);
        return drag(button_position, button_position);
    }
    if (choice < 45) return drag_on_panel();
    if (choice < 55) return drag(pick_position(), pick_position(), pick_below(8) / 3);
    if (choice < 61) return type_random_text();
    if (choice < 70) return tap_key(pick_item(keys));
    if (choice < 74) return tap_key(pick_item(shortcuts), GLFW_MOD_CONTROL);
    if (choice < 80)
        return invoke_callback(glfwSetScrollCallback, window_, 0.0, double{random_.uniform(-9, 9)});
    if (choice < 88) return drop_file(pick_item(files_));
    if (choice < 91) return set_parameter_to_limit();
    if (choice < 92) return tap_key(pick_item(std::array{GLFW_KEY_F1, GLFW_KEY_F9, GLFW_KEY_F11}));
    if (choice < 95) {
        ui_->new_seed = std::to_string(pick_below(1000));
        return;
    }
    // Return to the default size often, since only there do clicks hit widgets.
    const glm::ivec2 new_size = size == default_size ? pick_item(sizes) : default_size;
    glfwSetWindowSize(window_, new_size.x, new_size.y);
}

void InputMonkey::reset_state(int step) {
    if (ui_->dialog.is_open()) {
        const ImGuiWindow* dialog = ImGui::GetTopMostPopupModal();
        if (step < 20 || dialog == nullptr) return tap_key(GLFW_KEY_ESCAPE);
        // The buttons are the last row. Left of its center is Discard among three, or Close among two.
        const glm::ivec2 discard(dialog->Rect().GetCenter().x - ImGui::GetFontSize(),
                                 dialog->Rect().Max.y - 1.5F * ImGui::GetFontSize());
        return drag(discard, discard);
    }
    ui_->playback = {};
    if (step == 0) {
        if (glfwGetWindowMonitor(window_) != nullptr) tap_key(GLFW_KEY_F11);
        if (!ui_->is_overlay_visible && get_window_size(window_).x >= 480) tap_key(GLFW_KEY_F1);
    }
    // A resize ends any recording.
    if (step == 2 || step == 8) glfwSetWindowSize(window_, default_size.x, default_size.y + 8 - step);
    if (step == 20) ui_->document = game_->open_file(SOURCE_DIR "/tests/data/samples/names.csv");
    if (step < 4 || step >= 20) return;
    const std::string& scene = game_->scenes[static_cast<std::size_t>(step / 4 - 1)].name;
    if (step % 4 == 0)
        ui_->scene_switch = {scene, [](bulkkot::Parameters& parameters) { parameters.reset(); }};
    if (step % 4 == 1) ui_->new_seed = "reset";
}

void InputMonkey::tap_key(int key, int modifiers) {
    if (modifiers != 0) invoke_callback(glfwSetKeyCallback, window_, GLFW_KEY_LEFT_CONTROL, 0, GLFW_PRESS, 0);
    for (const int action : {GLFW_PRESS, GLFW_RELEASE})
        invoke_callback(glfwSetKeyCallback, window_, key, 9, action, modifiers);
    if (modifiers != 0)
        invoke_callback(glfwSetKeyCallback, window_, GLFW_KEY_LEFT_CONTROL, 0, GLFW_RELEASE, 0);
}

void InputMonkey::drag(glm::ivec2 from, glm::ivec2 to, int button) {
    invoke_callback(glfwSetCursorEnterCallback, window_, GLFW_TRUE);
    for (const auto& [position, action] :
         {std::pair(glm::dvec2(from), GLFW_PRESS), std::pair(glm::dvec2(to), GLFW_RELEASE)}) {
        invoke_callback(glfwSetCursorPosCallback, window_, position.x, position.y);
        invoke_callback(glfwSetMouseButtonCallback, window_, button, action, 0);
    }
}

void InputMonkey::drag_on_panel() {
    const glm::ivec2 size = get_window_size(window_);
    // Skip the scene tabs at the top, which would close a document too often.
    const glm::ivec2 from(size.x - pick_below(335), 36 + pick_below(size.y));
    const int gesture = pick_below(8);
    if (gesture > 0)
        return drag(from, from + glm::ivec2(gesture == 1 ? 30'000 : gesture == 2 ? -30'000 : 0, 0));
    invoke_callback(glfwSetKeyCallback, window_, GLFW_KEY_LEFT_CONTROL, 0, GLFW_PRESS, 0);
    drag(from, from);
    invoke_callback(glfwSetKeyCallback, window_, GLFW_KEY_LEFT_CONTROL, 0, GLFW_RELEASE, 0);
    type_random_text();
}

void InputMonkey::type_random_text() {
    constexpr std::array<std::string_view, 12> texts{
        "0", "-1", "1e30", "nan", "inf", "0.00001", "99999999999", "%s%n", "##", "불꽃🎆", "a*500", "\"x, y"};
    for (const char32_t code_point : bulkkot::decode_utf8(pick_item(texts)))
        invoke_callback(glfwSetCharCallback, window_, static_cast<unsigned>(code_point));
    tap_key(GLFW_KEY_ENTER);
}

void InputMonkey::drop_file(const std::filesystem::path& file) {
    const char* name = file.c_str();
    invoke_callback(glfwSetDropCallback, window_, 1, &name);
}

void InputMonkey::set_parameter_to_limit() {
    const bulkkot::Parameter& parameter =
        game_->parameters
            .begin()[pick_below(static_cast<int>(game_->parameters.end() - game_->parameters.begin()))];
    if (parameter.group == "display" || ui_->dialog.is_open()) return;
    const std::string setting =
        std::format("{}={}", parameter.get_key(),
                    bulkkot::format_number(pick_below(2) == 0 ? parameter.info.min : parameter.info.max));
    ui_->scene_switch = {parameter.group, [setting](bulkkot::Parameters& parameters) {
                             // One extreme at a time keeps the frames short.
                             parameters.reset();
                             parameters.set(setting);
                         }};
}

}  // namespace test
