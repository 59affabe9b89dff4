#include <bulkkot/opengl.hpp>

#include <GLFW/glfw3.h>
#include <gmock/gmock.h>
#include <imgui_internal.h>
#include <malloc.h>

#include <algorithm>
#include <print>
#include <ranges>

#include "app/window_driver.hpp"
#include "game/game.hpp"
#include "tests/stress/input_monkey.hpp"
#include "tests/stress/scoped_environment_variable.hpp"
#include "tests/support/virtual_display.hpp"

#if SANITIZED
#include <sanitizer/allocator_interface.h>
#endif

namespace test {
namespace {

namespace fs = std::filesystem;

double get_heap_megabytes() {
#if SANITIZED
    return static_cast<double>(__sanitizer_get_current_allocated_bytes()) / 1e6;
#else
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#endif
}

/// Excludes shader programs: the renderer caches one for each feature combination that it has drawn.
int count_gl_objects() {
    int count = 0;
    for (GLuint name = 1; name < 30'000; ++name) {
        for (const auto is_object :
             {glIsBuffer, glIsTexture, glIsFramebuffer, glIsVertexArray, glIsSampler, glIsQuery})
            count += is_object(name);
    }
    return count;
}

/// A callback that runs after each frame of the window.
struct FrameHook {
    std::function<void(bulkkot::UiContext&)> after_frame;
    bulkkot::UiContext* ui = nullptr;
};

/// Installs a FrameHook as a Dear ImGui context hook, which then runs for every scene.
class HookScene final : public bulkkot::Scene {
public:
    explicit HookScene(FrameHook& frame_hook) : frame_hook_(&frame_hook) {}
    void update(const bulkkot::Tick&) override {}
    void draw(bulkkot::Canvas&) const override {}

    void update_ui(bulkkot::UiContext& ui) override {
        if (std::exchange(frame_hook_->ui, &ui) != nullptr) return;
        ImGuiContextHook hook;
        hook.Type = ImGuiContextHookType_RenderPost;
        hook.UserData = frame_hook_;
        hook.Callback = [](ImGuiContext*, ImGuiContextHook* imgui_hook) {
            const FrameHook& frame_hook = *static_cast<FrameHook*>(imgui_hook->UserData);
            frame_hook.after_frame(*frame_hook.ui);
        };
        ImGui::AddContextHook(ImGui::GetCurrentContext(), &hook);
    }

private:
    FrameHook* frame_hook_;
};

int get_environment_int(const char* name, int default_value) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : default_value;
}

/// Runs the program's window in the test process, with a private display and home directory.
struct InProcessWindow : testing::Test {
    TemporaryDirectory home_directory;
    VirtualDisplay virtual_display{{800, 720}};
    ScopedEnvironmentVariable display{"DISPLAY", virtual_display.get_name()};
    ScopedEnvironmentVariable home_variable{"HOME", home_directory.get_path()};
    ScopedEnvironmentVariable config{"XDG_CONFIG_HOME", home_directory.get_path()};
    ScopedEnvironmentVariable data{"XDG_DATA_HOME", home_directory.get_path()};
    ScopedEnvironmentVariable cache{"XDG_CACHE_HOME", BUILD_DIR "/cache"};
    ScopedEnvironmentVariable debug_variable{"BULKKOT_DEBUG_OPENGL", "1"};
    std::optional<bulkkot::Game> game;

    /// Runs a new game until `after_frame` returns false, and then destroys it.
    void run_window(const std::function<bool(bulkkot::UiContext&)>& after_frame) {
        game.emplace(game::create_game());
        FrameHook frame_hook{[&](bulkkot::UiContext& ui) {
            game->display.vsync = false;
            game->display.frame_cap = 1000;
            // A paused window would otherwise wait for events.
            ui.needs_redraw = true;
            if (!after_frame(ui)) glfwSetWindowShouldClose(glfwGetCurrentContext(), GLFW_TRUE);
        }};
        game->scenes.push_back({"hook", "", "", [&](const bulkkot::SceneContext&) {
                                    return std::make_unique<HookScene>(frame_hook);
                                }});
        // The limit search would take a minute.
        game->workloads.clear();
        const fs::path previous_directory = fs::current_path();
        current_path(home_directory.get_path());
        run_in_window(*game, {.scene = "hook", .seed = "1", .size = {640, 720}});
        current_path(previous_directory);
        game.reset();
    }
};

// BULKKOT_MONKEY_SEED and BULKKOT_MONKEY_INPUTS set the seed and the input count of a round.
TEST_F(InProcessWindow, RandomInputLeaksNoMemory) {
    std::vector<fs::path> files{home_directory / "missing.png",
                                home_directory.create_file("invalid.toml", "\x89PNG"),
                                home_directory.create_file("empty.json", "")};
    std::ranges::copy(fs::recursive_directory_iterator(copy_samples(home_directory / "samples")),
                      std::back_inserter(files));
    std::ranges::sort(files);
    const std::string seed = std::to_string(get_environment_int("BULKKOT_MONKEY_SEED", 1));
    // The overlay handles a press, a move and a release in one frame each.
    constexpr int frames_per_input = 3;
    const int input_frame_count = frames_per_input * get_environment_int("BULKKOT_MONKEY_INPUTS", 150);

    // Returns the OpenGL object count after each round.
    const auto run_rounds = [&](std::size_t round_count) {
        std::vector<int> object_counts;
        std::optional<InputMonkey> monkey;
        int frame = 0;
        run_window([&](bulkkot::UiContext& ui) {
            if (frame == 0) monkey.emplace(*game, ui, files, seed);
            if (frame < input_frame_count && frame % frames_per_input == 0) monkey->send_random_input();
            if (frame >= input_frame_count) monkey->reset_state(frame - input_frame_count);
            if (++frame < input_frame_count + InputMonkey::reset_step_count) return true;
            frame = 0;
            object_counts.push_back(count_gl_objects());
            return object_counts.size() < round_count;
        });
        return object_counts;
    };
    // Frame timing decides which shaders and atlas pages a round leaves cached, so the heap is compared after
    // the window has closed. The first window loads the driver and the fonts.
    run_rounds(1);
    const double baseline_megabytes = get_heap_megabytes();
    const std::vector<int> object_counts = run_rounds(2);
    const double growth_megabytes = get_heap_megabytes() - baseline_megabytes;
    std::println("OpenGL objects: {}; heap growth: {:.2f} MB", object_counts, growth_megabytes);
    EXPECT_LE(object_counts.at(1), object_counts[0] + 8);
    EXPECT_LT(growth_megabytes, 1);
}

// Every round repeats the same 30 restarts, resizes and opened documents, so the caches are full after the
// first. A leak of one OpenGL object or 20 kB per repetition fails.
TEST_F(InProcessWindow, RestartResizeAndOpenCauseNoMemoryGrowth) {
    constexpr std::array documents{"sheets/phaser.json", "effect-v1.toml", "draw-v1.ladder"};
    constexpr std::size_t frames_per_round = 60;
    constexpr std::size_t round_count = 5;
    // The minimum of a round excludes temporary allocations.
    std::vector<double> min_megabytes(round_count, INFINITY);
    std::vector<int> object_counts;
    std::size_t frame = 0;
    run_window([&](bulkkot::UiContext& ui) {
        if (frame % 2 == 0) {
            ui.scene_switch = {"hide", [](bulkkot::Parameters&) {}};
            ui.new_seed = "again";
            glfwSetWindowSize(glfwGetCurrentContext(), 800, 200 + 10 * static_cast<int>(frame % 6));
        } else {
            ui.document =
                game->open_file(fs::path(SOURCE_DIR "/tests/data/samples") / documents.at(frame % 3));
        }
        double& round_minimum = min_megabytes.at(object_counts.size());
        round_minimum = std::min(round_minimum, get_heap_megabytes());
        if (++frame % frames_per_round == 0) object_counts.push_back(count_gl_objects());
        return object_counts.size() < round_count;
    });
    std::println("OpenGL objects: {}; heap in MB: {::.2f}", object_counts, min_megabytes);
    // The glyph cache may retain up to 4 atlas pages of 17 MB, and take one in any round. A leak grows in
    // every round.
    EXPECT_LE(object_counts.at(round_count - 1), object_counts[1] + 4);
    const auto get_growth = [](double before, double after) { return after - before; };
    EXPECT_LT(
        std::ranges::min(min_megabytes | std::views::drop(1) | std::views::pairwise_transform(get_growth)),
        0.5);
}

}  // namespace
}  // namespace test
