#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace test {

/// A unique directory that the destructor removes recursively.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory();

    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    [[nodiscard]] std::filesystem::path create_file(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_contents(const std::filesystem::path& file);

/// Copies tests/data/samples into `directory`, and returns `directory`.
std::filesystem::path copy_samples(const std::filesystem::path& directory);

/// Returns the message of the exception that `action` throws.
std::string get_exception_message(const auto& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

}  // namespace test
