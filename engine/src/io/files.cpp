#include "bulkkot/io/files.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <deque>
#include <format>
#include <system_error>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "platform/system.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

using platform::File;
using platform::open_file;

void check_errno(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// Throws Error for a directory, pipe or device: reading one may block forever, and renaming over one would
/// destroy it.
void check_regular_file(const fs::path& path) {
    if (!fs::exists(path) || fs::is_regular_file(path)) return;
    throw Error(std::format("{}: this is {}, not a file. Give the name of a file.", path.string(),
                            fs::is_directory(path) ? "a directory" : "a device or a pipe"));
}

void translate_write_errors(const fs::path& path, const auto& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        throw Error(std::format("{}: cannot write it: {}. Choose another path.", path.string(),
                                error.code().message()));
    }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    try {
        check_regular_file(path);
        const std::uintmax_t size = fs::file_size(path);
        if (size > max_bytes) {
            throw Error(std::format("{}: the file is over the limit of {} bytes. Check the path.",
                                    path.string(), format_thousands(static_cast<std::int64_t>(max_bytes))));
        }
        const File file = open_file(path, "rb");
        check_errno(file != nullptr);
        std::string bytes(size, '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        check_errno(std::ferror(file.get()) == 0);
        return bytes;
    } catch (const std::system_error& error) {
        const std::string printable_path = to_printable(path.string());
        throw Error(std::format("{}: cannot read it: {}. {}", printable_path, error.code().message(),
                                printable_path == path.string() ? "Check the path." : backslash_hint));
    }
}

void ignore_file_size_signal() {
#ifdef SIGXFSZ
    if (const auto handler = std::signal(SIGXFSZ, SIG_IGN); handler != SIG_DFL && handler != SIG_IGN)
        static_cast<void>(std::signal(SIGXFSZ, handler));
#endif
}

TemporaryFile::TemporaryFile(fs::path target) : display_path_(std::move(target)) {
    ignore_file_size_signal();
    translate_write_errors(display_path_, [&] {
        check_regular_file(display_path_);
        // Resolve symbolic links, so that a link is not replaced by a regular file.
        target_ = fs::weakly_canonical(fs::absolute(display_path_));
        if (fs::exists(target_)) check_errno(platform::is_writable(target_));
        fs::create_directories(target_.parent_path());
        path_ = target_.parent_path() / (".bulkkot-" + generate_seed());
        check_errno(open_file(path_, "wbx") != nullptr);
        // Copy the permissions before writing, so that a private file is never readable by others. Some file
        // systems have no permissions.
        std::error_code ignored;
        if (const fs::file_status old = fs::status(target_, ignored); exists(old))
            fs::permissions(path_, old.permissions() | fs::perms::owner_write, ignored);
    });
}

TemporaryFile::~TemporaryFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
}

void TemporaryFile::append(std::string_view bytes) {
    translate_write_errors(display_path_, [&] {
        const File file = open_file(path_, "ab");
        check_errno(file != nullptr &&
                    std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
        check_errno(platform::sync_file(file.get()));
    });
}

void TemporaryFile::commit() {
    translate_write_errors(display_path_, [&] { fs::rename(path_, target_); });
}

fs::path TemporaryFile::commit_with_unique_name() {
    target_ = find_unused_path(target_);
    commit();
    return target_;
}

void write_file(const fs::path& path, std::string_view bytes) {
    write_files({FileToWrite{path, bytes}});
}

void write_files(const std::vector<FileToWrite>& files) {
    std::deque<TemporaryFile> temporary_files;
    for (const auto& [path, bytes] : files) temporary_files.emplace_back(path).append(bytes);
    for (TemporaryFile& temporary_file : temporary_files) temporary_file.commit();
}

}  // namespace bulkkot
