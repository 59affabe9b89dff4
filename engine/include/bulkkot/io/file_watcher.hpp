#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace bulkkot {

/// Hot reload: polls the files of an asset, reloads it when one changes, and keeps the error if that fails.
///
/// A change is a file that is modified, replaced, deleted or created, or a directory whose entries change.
class FileWatcher {
public:
    /// Replaces the watched files. A file that was already watched keeps any change that is still unreported.
    void set_files(const std::vector<std::filesystem::path>& files);
    /// Watches `file` and marks its current version as loaded, as after saving it.
    void update_stamp(const std::filesystem::path& file);
    /// Whether `file` is unwatched, or has a change that is still unreported.
    [[nodiscard]] bool has_changed(const std::filesystem::path& file) const;

    /// Calls `reload` with the files that have changed, if any. Call it once per frame.
    ///
    /// `reload` must keep the last good version if it throws Error. Its files are then passed again with the
    /// next change, or after 60 calls, because the cause may be a missing file that is not watched yet.
    void reload_changed(const std::function<void(const std::vector<std::filesystem::path>&)>& reload);
    /// Returns the message of the last reload if it failed, or an empty string.
    [[nodiscard]] const std::string& get_error() const { return error_; }

private:
    /// Modification time and size; `std::nullopt` for a missing file.
    using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    static Stamp get_stamp(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    std::set<std::filesystem::path> failed_files_;
    std::string error_;
    int calls_until_retry_ = 0;
};

}  // namespace bulkkot
