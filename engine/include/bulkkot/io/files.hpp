#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bulkkot {

/// Error hint for a path whose backslashes TOML or JSON parsed as escape sequences.
inline constexpr std::string_view backslash_hint =
    "Between double quotes a backslash is an escape, so write paths with / instead.";

/// Returns the contents of a file. Throws Error if it is unreadable or larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Makes a write past the process's file size limit fail with EFBIG, where SIGXFSZ would kill the process. A
/// handler that the program has installed stays.
void ignore_file_size_signal();

/// A temporary file in the directory of the target that it will replace. It is deleted unless it is
/// committed. All methods throw an Error that names the target.
class TemporaryFile {
public:
    /// Creates the empty file and any missing parent directories.
    explicit TemporaryFile(std::filesystem::path target);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    /// Returns the path of the temporary file.
    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    /// Appends `bytes` and syncs the file to disk.
    void append(std::string_view bytes);
    /// Renames the file to the target, replacing it atomically.
    void commit();
    /// Commits under the first unused variant of the target's name, and returns that path.
    std::filesystem::path commit_with_unique_name();

private:
    std::filesystem::path display_path_;
    std::filesystem::path target_;
    std::filesystem::path path_;
};

/// Replaces a file atomically, creating missing directories. On failure the old file is unchanged.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// An argument of `write_files`.
struct FileToWrite {
    std::filesystem::path path;  ///< The destination.
    std::string_view bytes;      ///< The contents.
};

/// Writes all files to temporary files before it replaces any of them.
void write_files(const std::vector<FileToWrite>& files);

/// Returns `preferred_path` or, if that exists, the first unused variant with "-2", "-3", ... before the
/// extension.
std::filesystem::path find_unused_path(const std::filesystem::path& preferred_path);

/// Returns the user's home directory. This and the next two directories may not exist.
std::filesystem::path get_home_directory();
/// Returns the directory for per-user settings, such as ~/.config.
std::filesystem::path get_config_directory();
/// Returns the directory for per-user data, such as ~/.local/share.
std::filesystem::path get_data_directory();

/// Replaces a leading "~/" with the home directory.
std::filesystem::path expand_home(std::string_view text);
/// Resolves a file `name` that was read from a file in `directory`. Accepts backslashes, different letter
/// case and decomposed Hangul, as written on Windows and macOS.
std::filesystem::path resolve_file_name(const std::filesystem::path& directory, std::string_view name);
/// Returns whether both paths exist and refer to the same file.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);
/// Throws UsageError, naming `command_name`, if one of `outputs` is also one of `inputs`.
void check_outputs_are_not_inputs(const std::vector<std::filesystem::path>& inputs,
                                  const std::vector<std::filesystem::path>& outputs,
                                  std::string_view command_name);
/// Returns the extension in lower case, including the dot.
std::string get_extension(const std::filesystem::path& path);
/// Replaces the home directory prefix with "~/"; the inverse of `expand_home`.
std::string abbreviate_home(const std::filesystem::path& path);

}  // namespace bulkkot
