#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <thread>

namespace test {

bool wait_until(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

Process::Process(const Arguments& command, const Arguments& environment,
                 const std::filesystem::path& working_directory) {
    Arguments command_line{"env",
                           "-C",
                           working_directory,
                           "-u",
                           "DISPLAY",
                           "-u",
                           "WAYLAND_DISPLAY",
                           "-u",
                           "XDG_CONFIG_HOME",
                           "-u",
                           "XDG_DATA_HOME"};
    command_line.insert(command_line.end(), environment.begin(), environment.end());
    command_line.insert(command_line.end(), command.begin(), command.end());
    std::vector<char*> argv;
    for (std::string& argument : command_line) argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t file_actions;
    posix_spawn_file_actions_init(&file_actions);
    posix_spawn_file_actions_addopen(&file_actions, STDOUT_FILENO,
                                     stream_directory_.create_file("output", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&file_actions, STDERR_FILENO,
                                     stream_directory_.create_file("errors", "").c_str(), O_WRONLY, 0);
    const int error_code = posix_spawnp(&pid_, "env", &file_actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&file_actions);
    if (error_code != 0)
        throw std::system_error(error_code, std::generic_category(), "starting " + command.front());
}

Process::~Process() {
    if (status_) return;
    kill(pid_, SIGTERM);
    waitpid(pid_, nullptr, 0);
}

void Process::send_signal(int number) const {
    kill(pid_, number);
}

int Process::wait_for_exit() {
    int status = 0;
    if (!status_ && wait_until([&] { return waitpid(pid_, &status, WNOHANG) == pid_; })) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return status_.value_or(-1);
}

double Process::get_cpu_seconds() const {
    clockid_t clock{};
    timespec cpu_time{};
    if (clock_getcpuclockid(pid_, &clock) != 0 || clock_gettime(clock, &cpu_time) != 0)
        throw std::runtime_error("cannot read the CPU time of the process: it has exited");
    return static_cast<double>(cpu_time.tv_sec) + 1e-9 * static_cast<double>(cpu_time.tv_nsec);
}

}  // namespace test
