#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/temporary_directory.hpp"

namespace test {

using Arguments = std::vector<std::string>;

inline constexpr const char* program_path = BUILD_DIR "/bulkkot";

/// Polls `condition` until it is true. Returns false after a timeout of 30 s.
bool wait_until(const std::function<bool()>& condition);

/// A child process. It has no display unless `environment` sets one. The destructor terminates it.
class Process {
public:
    Process(const Arguments& command, const Arguments& environment,
            const std::filesystem::path& working_directory);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void send_signal(int number) const;
    /// Returns the exit status, or -1 if a signal killed the process or `wait_until` timed out.
    int wait_for_exit();
    [[nodiscard]] std::string read_stdout() const { return read_contents(stream_directory_ / "output"); }
    [[nodiscard]] std::string read_stderr() const { return read_contents(stream_directory_ / "errors"); }
    [[nodiscard]] double get_cpu_seconds() const;

private:
    TemporaryDirectory stream_directory_;
    pid_t pid_ = 0;
    std::optional<int> status_;
};

}  // namespace test
