#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/unique_handle.hpp"

// Operating-system services that the standard library lacks. posix.cpp and windows.cpp each implement all of
// them.

namespace bulkkot::platform {

using File = UniqueHandle<std::FILE, std::fclose>;

/// `fopen` with a Unicode path.
File open_file(const std::filesystem::path& path, const char* mode);
/// This function and `sync_file` set `errno` when they return false.
bool is_writable(const std::filesystem::path& path);
bool sync_file(std::FILE* file);

bool is_stderr_terminal();

/// This function and `get_home_directory` return an empty path if it is unknown.
std::filesystem::path get_executable_path();
std::filesystem::path get_home_directory();
std::filesystem::path get_config_directory(const std::filesystem::path& home);
std::filesystem::path get_data_directory(const std::filesystem::path& home);

/// The user's directory of a `kind`: "Documents", "Pictures" or "Videos". It may not exist.
std::filesystem::path get_user_directory(const std::filesystem::path& home, std::string_view kind);

struct Signal {
    enum class Kind { stop, hang_up, broken_pipe };

    int number;
    Kind kind;
};

/// Returns the signals that would terminate the process during a recording.
std::vector<Signal> get_fatal_signals();

/// A child process, found on PATH and started without a shell in its own process group. The destructor kills
/// it unless `wait` was called.
class ChildProcess {
public:
    /// Redirects its stdout and stderr to `output`. Throws std::system_error.
    ChildProcess(std::vector<std::string> command, std::FILE* output);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] std::FILE* get_stdin() const { return stdin_pipe_.get(); }
    /// Closes its stdin and waits for it to exit. Returns `std::nullopt` on success, and otherwise the name
    /// of the terminating signal, if any.
    std::optional<std::string> wait();

private:
    File stdin_pipe_;
    std::intptr_t id_ = 0;
};

/// Stops the allocator from returning memory to the system after each frame. A software renderer allocates
/// and frees megabytes in a frame of many draw calls, and faulting them in again would take a third of its
/// time.
void retain_freed_memory();

}  // namespace bulkkot::platform
