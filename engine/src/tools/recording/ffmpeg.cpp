#include "tools/recording/ffmpeg.hpp"

#include <array>
#include <format>
#include <system_error>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {
namespace {

[[noreturn]] void fail_to_start(std::error_code error) {
    if (error == std::errc::no_such_file_or_directory)
        throw Error(
            "MP4 and GIF need the program ffmpeg, which is not on the PATH. Install it, or record numbered "
            "PNGs.");
    throw Error(std::format("cannot start ffmpeg: {}. Check that it runs.", error.message()));
}

/// Lines without a log level, such as the dynamic loader's warnings, do not come from ffmpeg.
std::string find_first_error(std::FILE* log) {
    if (std::fseek(log, 0, SEEK_SET) != 0) return {};
    for (std::array<char, 300> bytes{}; std::fgets(bytes.data(), bytes.size(), log) != nullptr;) {
        const std::string_view line = bytes.data();
        for (const std::string_view level : {"[error] ", "[fatal] "}) {
            if (const std::size_t index = line.find(level); index != std::string_view::npos)
                return to_printable(trim(line.substr(index + level.size())));
        }
    }
    return {};
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "level+error", "-xerror", "-y"});
    if (!error_log_) fail_to_start(std::make_error_code(std::errc::io_error));
    try {
        process_.emplace(std::move(arguments), error_log_.get());
    } catch (const std::system_error& error) {
        fail_to_start(error.code());
    }
}

void Ffmpeg::write(std::span<const std::byte> bytes) {
    std::FILE* input = process_->get_stdin();
    if (std::fwrite(bytes.data(), 1, bytes.size(), input) == bytes.size() && std::fflush(input) == 0) return;
    finish();
    throw Error("ffmpeg closed its input before the last frame. Check that it runs.");
}

void Ffmpeg::finish() {
    const std::optional<std::string> failure = process_->wait();
    const std::string diagnostic = find_first_error(error_log_.get());
    // Some versions report a full disk, and still exit with 0.
    if (!failure && diagnostic.empty()) return;
    const std::string exit_description = failure && !failure->empty() ? *failure : "no diagnostic";
    throw Error(std::format("ffmpeg failed ({}). Check the free disk space, and that ffmpeg works.",
                            diagnostic.empty() ? exit_description : diagnostic));
}

}  // namespace bulkkot
