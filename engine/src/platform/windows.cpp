#define NOMINMAX
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// Must be included after windows.h.
#include <shlobj.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "platform/system.hpp"

namespace bulkkot::platform {
namespace {

namespace fs = std::filesystem;

fs::path get_env_directory(const wchar_t* variable, const fs::path& fallback) {
    const wchar_t* value = _wgetenv(variable);
    return value != nullptr ? value : fallback;
}

[[noreturn]] void throw_system_error(DWORD error) {
    throw std::system_error(static_cast<int>(error), std::system_category());
}

HANDLE to_handle(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);
}

/// Quotes one argument for a Windows command line, where backslashes are special only before a quote.
std::wstring quote_argument(const std::string& argument) {
    std::wstring text = L"\"";
    std::size_t slashes = 0;
    for (const wchar_t character : fs::path(argument).wstring()) {
        if (character == L'"') text.append(slashes + 1, L'\\');
        slashes = character == L'\\' ? slashes + 1 : 0;
        text += character;
    }
    return text.append(slashes, L'\\') + L"\" ";
}

}  // namespace

File open_file(const fs::path& path, const char* mode) {
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
}

bool is_writable(const fs::path& path) {
    constexpr int for_writing = 2;
    return _waccess(path.c_str(), for_writing) == 0;
}

bool sync_file(std::FILE* file) {
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool is_stderr_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

fs::path get_executable_path() {
    std::wstring name(32'768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

fs::path get_home_directory() {
    return get_env_directory(L"USERPROFILE", {});
}

fs::path get_config_directory(const fs::path& home) {
    return get_env_directory(L"APPDATA", home / "AppData" / "Roaming");
}

fs::path get_data_directory(const fs::path& home) {
    return get_config_directory(home);
}

fs::path get_user_directory(const fs::path& home, std::string_view kind) {
    const KNOWNFOLDERID& id = kind == "Pictures" ? FOLDERID_Pictures
                              : kind == "Videos" ? FOLDERID_Videos
                                                 : FOLDERID_Documents;
    wchar_t* name = nullptr;
    const fs::path directory =
        SUCCEEDED(SHGetKnownFolderPath(id, 0, nullptr, &name)) ? fs::path(name) : home / kind;
    CoTaskMemFree(name);
    return directory;
}

std::vector<Signal> get_fatal_signals() {
    return {{SIGINT, Signal::Kind::stop}, {SIGTERM, Signal::Kind::stop}, {SIGBREAK, Signal::Kind::stop}};
}

ChildProcess::ChildProcess(std::vector<std::string> command, std::FILE* output) {
    std::wstring line;
    for (const std::string& argument : command) line += quote_argument(argument);

    HANDLE write_end = nullptr;
    STARTUPINFOW startup_info{};
    if (CreatePipe(&startup_info.hStdInput, &write_end, nullptr, 1 << 20) == FALSE)
        throw_system_error(GetLastError());
    input_.reset(_fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(write_end), _O_BINARY), "wb"));
    startup_info.cb = sizeof startup_info;
    startup_info.dwFlags = STARTF_USESTDHANDLES;
    startup_info.hStdOutput = startup_info.hStdError = to_handle(_get_osfhandle(_fileno(output)));
    for (HANDLE inherited : {startup_info.hStdInput, startup_info.hStdOutput})
        SetHandleInformation(inherited, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    PROCESS_INFORMATION process{};
    const BOOL started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                                        CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW, nullptr, nullptr,
                                        &startup_info, &process);
    const DWORD error = GetLastError();
    CloseHandle(startup_info.hStdInput);
    if (started == FALSE) throw_system_error(error);
    CloseHandle(process.hThread);
    id_ = reinterpret_cast<std::intptr_t>(process.hProcess);
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    TerminateProcess(to_handle(id_), 1);
    wait();
}

std::optional<std::string> ChildProcess::wait() {
    input_.reset();
    HANDLE process = to_handle(std::exchange(id_, 0));
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status == 0 ? std::nullopt : std::optional<std::string>("");
}

// The heap of Windows has no such setting.
void retain_freed_memory() {}

}  // namespace bulkkot::platform
