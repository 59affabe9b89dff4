#include "bulkkot/io/file_watcher.hpp"

#include <utility>

#include "bulkkot/core/error.hpp"

namespace bulkkot {

namespace fs = std::filesystem;

FileWatcher::Stamp FileWatcher::get_stamp(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::is_directory(file, error) ? 0 : fs::file_size(file, error);
    const std::pair stamp(fs::last_write_time(file, error), size);
    return error ? Stamp() : stamp;
}

void FileWatcher::set_files(const std::vector<fs::path>& files) {
    std::map<fs::path, Stamp> stamps;
    for (const fs::path& file : files)
        stamps[file] = stamps_.contains(file) ? stamps_[file] : get_stamp(file);
    stamps_ = std::move(stamps);
    std::erase_if(failed_files_, [&](const fs::path& file) { return !stamps_.contains(file); });
    if (failed_files_.empty()) error_.clear();
}

void FileWatcher::update_stamp(const fs::path& file) {
    stamps_[file] = get_stamp(file);
    failed_files_.erase(file);
    if (failed_files_.empty()) error_.clear();
}

bool FileWatcher::has_changed(const fs::path& file) const {
    const auto found = stamps_.find(file);
    return found == stamps_.end() || found->second != get_stamp(file);
}

void FileWatcher::reload_changed(const std::function<void(const std::vector<fs::path>&)>& reload) {
    bool is_due = !failed_files_.empty() && --calls_until_retry_ == 0;
    std::vector<fs::path> files;
    for (auto& [file, stamp] : stamps_) {
        const Stamp current_stamp = get_stamp(file);
        const bool is_changed = std::exchange(stamp, current_stamp) != current_stamp;
        if (is_changed || failed_files_.contains(file)) files.push_back(file);
        is_due = is_due || is_changed;
    }
    if (!is_due) return;
    try {
        reload(files);
        failed_files_.clear();
        error_.clear();
    } catch (const Error& error) {
        failed_files_.insert_range(files);
        error_ = error.what();
        calls_until_retry_ = 60;
    }
}

}  // namespace bulkkot
