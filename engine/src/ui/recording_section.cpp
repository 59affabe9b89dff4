#include <imgui.h>

#include <format>

#include "bulkkot/io/files.hpp"
#include "bulkkot/ui/widgets.hpp"
#include "runtime/user_files.hpp"
#include "ui/sections.hpp"

namespace bulkkot {

void draw_recording_section(OverlayState& state) {
    LiveRecording& recording = state.recording;
    if (recording.is_active()) ImGui::SetNextItemOpen(true);
    if (!widgets::draw_section_header("Recording", false)) return;
    SceneManager& scenes = state.scenes;
    if (recording.is_active()) {
        // The time is a separate label: a button whose label changes during a click loses the click.
        widgets::draw_label(std::format("{:.0f} s", recording.get_seconds()));
        if (widgets::draw_toggle_button("Stop recording", true, widgets::get_item_width(1)))
            recording.toggle(scenes, {});
        return;
    }

    const float width = widgets::get_item_width(3);
    if (widgets::draw_button("MP4", "Records the scene at 60 frames a second. So does F9.", width))
        recording.toggle(scenes, ".mp4");
    ImGui::SameLine();
    if (widgets::draw_button("GIF", "Records the scene at 25 frames a second.", width))
        recording.toggle(scenes, ".gif");
    ImGui::SameLine();
    const std::optional<ReplayWriter>& replay_writer = scenes.get_loop().replay_writer;
    const char* help = !replay_writer ? "Only the numbered scenes can be replayed."
                       : scenes.get_loop().get_scene().is_seed_hidden()
                           ? "A replay contains the seed, so it cannot be saved while that is hidden."
                           : "Saves every input since the scene started. Drop the file on the window, or "
                             "render it, to see the run again.";
    if (!widgets::draw_button("Save replay", help, width,
                              replay_writer && !scenes.get_loop().get_scene().is_seed_hidden()))
        return;
    state.ui.toast.try_run([&] {
        const std::filesystem::path file =
            create_user_file_path(scenes.get_game(), "Videos", scenes.get_entry().name, replay_extension);
        save_replay(replay_writer->get_replay(), file);
        state.ui.toast.show_message((replay_writer->get_replay().events.size() < Replay::max_events
                                         ? "Saved "
                                         : "Saved up to the event limit, in ") +
                                    abbreviate_home(file));
    });
}

}  // namespace bulkkot
