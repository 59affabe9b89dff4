#include <fcntl.h>
#include <spawn.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#endif

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <system_error>
#include <utility>

#include "platform/system.hpp"

namespace bulkkot::platform {
namespace {

namespace fs = std::filesystem;

fs::path get_env_directory(const char* variable, const fs::path& fallback) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : fallback;
}

}  // namespace

File open_file(const fs::path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

bool is_writable(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool is_stderr_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

fs::path get_home_directory() {
    return get_env_directory("HOME", {});
}

#ifdef __APPLE__
fs::path get_executable_path() {
    std::array<char, 4096> name{};
    std::uint32_t capacity = name.size();
    return _NSGetExecutablePath(name.data(), &capacity) == 0 ? name.data() : "";
}

fs::path get_config_directory(const fs::path& home) {
    return home / "Library" / "Application Support";
}

fs::path get_data_directory(const fs::path& home) {
    return get_config_directory(home);
}
#else
fs::path get_executable_path() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

fs::path get_config_directory(const fs::path& home) {
    return get_env_directory("XDG_CONFIG_HOME", home / ".config");
}

fs::path get_data_directory(const fs::path& home) {
    return get_env_directory("XDG_DATA_HOME", home / ".local" / "share");
}
#endif

// Each line of user-dirs.dirs is XDG_KIND_DIR="$HOME/path" or XDG_KIND_DIR="/path", with shell escapes.
fs::path get_user_directory(const fs::path& home, std::string_view kind) {
    constexpr std::string_view home_variable = "$HOME";
    const std::string expected_key = "XDG_" + std::string(kind) + "_DIR";
    fs::path directory = home / kind;
    std::ifstream file(get_config_directory(home) / "user-dirs.dirs");
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields(line);
        std::string key;
        std::string value;
        std::getline(fields >> std::ws, key, '=') >> std::quoted(value);
        key.erase(key.find_last_not_of(" \t") + 1);
        if (strcasecmp(key.c_str(), expected_key.c_str()) != 0) continue;
        if (value.starts_with(home_variable)) value.replace(0, home_variable.size(), home.string());
        if (value.starts_with('/')) directory = value;
    }
    return directory;
}

std::vector<Signal> get_fatal_signals() {
    using Kind = Signal::Kind;
    return {
        {SIGINT, Kind::stop}, {SIGTERM, Kind::stop}, {SIGHUP, Kind::hang_up}, {SIGPIPE, Kind::broken_pipe}};
}

ChildProcess::ChildProcess(std::vector<std::string> command, std::FILE* output) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

    std::array<int, 2> pipe_ends{};
    if (pipe(pipe_ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    // If the child inherited the write end, it would never read end-of-file.
    for (const int end : pipe_ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const File read_end(fdopen(pipe_ends[0], "rb"));
    stdin_pipe_.reset(fdopen(pipe_ends[1], "wb"));
#ifdef F_SETPIPE_SZ
    fcntl(pipe_ends[1], F_SETPIPE_SZ, 1 << 20);
#endif

    posix_spawn_file_actions_t file_actions;
    posix_spawn_file_actions_init(&file_actions);
    posix_spawn_file_actions_adddup2(&file_actions, pipe_ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&file_actions, fileno(output), stream);
    // A separate process group does not receive the terminal's SIGINT.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int error = posix_spawnp(&id, arguments[0], &file_actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&file_actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    id_ = id;
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill(static_cast<pid_t>(id_), SIGKILL);
    waitpid(static_cast<pid_t>(id_), nullptr, 0);
}

std::optional<std::string> ChildProcess::wait() {
    stdin_pipe_.reset();
    int status = -1;
    waitpid(static_cast<pid_t>(std::exchange(id_, 0)), &status, 0);
    if (status == 0) return {};
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "";
}

void retain_freed_memory() {
#ifdef __GLIBC__
    // The limits to which glibc raises these by itself, but only once a block that large has been freed.
    constexpr int mmap_threshold = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, mmap_threshold);
    mallopt(M_TRIM_THRESHOLD, 2 * mmap_threshold);
#endif
}

}  // namespace bulkkot::platform
