#include "runtime/recovery.hpp"

#include <cstdio>
#include <format>

#include "runtime/user_files.hpp"

namespace bulkkot {

void save_recovery_file(const Game& game, const SceneManager::RunningScene& running) {
    const std::optional<UnsavedWork> work = running.loop.get_scene().get_unsaved_work();
    if (!work) return;
    // Unlike std::print, fputs does not throw if the terminal has hung up.
    const auto write_message = [](const std::string& message, std::FILE* stream) {
        static_cast<void>(std::fputs(message.c_str(), stream));
    };
    try {
        const std::filesystem::path file =
            create_user_file_path(game, "Documents", "unsaved-" + running.entry.name, work->extension);
        work->save(file);
        write_message(std::format("Unsaved work was written to {}\n", file.string()), stdout);
    } catch (const std::exception& error) {
        write_message(std::format("Unsaved work could not be written. {}\n", error.what()), stderr);
    }
}

}  // namespace bulkkot
