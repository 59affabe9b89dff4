// The functions of files.hpp that handle paths without reading or writing files.

#include <algorithm>
#include <format>
#include <set>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"
#include "platform/system.hpp"

namespace bulkkot {

namespace fs = std::filesystem;

fs::path find_unused_path(const fs::path& preferred_path) {
    fs::path file = preferred_path;
    std::error_code error;
    for (int suffix = 2; exists(file, error); ++suffix)
        file.replace_filename(std::format("{}-{}{}", preferred_path.stem().string(), suffix,
                                          preferred_path.extension().string()));
    return file;
}

fs::path get_home_directory() {
    const fs::path home = platform::get_home_directory();
    return home.empty() ? fs::temp_directory_path() : home;
}

fs::path get_config_directory() {
    return platform::get_config_directory(get_home_directory());
}

fs::path get_data_directory() {
    return platform::get_data_directory(get_home_directory());
}

fs::path expand_home(std::string_view text) {
    return text.starts_with("~/") ? get_home_directory() / text.substr(2) : fs::path(text);
}

fs::path resolve_file_name(const fs::path& directory, std::string_view name) {
    std::error_code error;
    if (fs::path literal_path = directory / expand_home(name); exists(literal_path, error))
        return literal_path;
    std::string normalized_name(name);
    std::ranges::replace(normalized_name, '\\', '/');
    fs::path file = directory / expand_home(normalized_name);
    if (exists(file, error)) return file;
    const std::string folded_name = fold_case(file.filename().string());
    for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error);
         entry != end(entry); entry.increment(error)) {
        if (fold_case(entry->path().filename().string()) == folded_name)
            return file.replace_filename(entry->path().filename());
    }
    return file;
}

bool is_same_file(const fs::path& first, const fs::path& second) {
    std::error_code error;
    return fs::equivalent(first, second, error);
}

void check_outputs_are_not_inputs(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs,
                                  std::string_view command_name) {
    std::error_code error;
    std::set<fs::path> canonical_inputs;
    for (const fs::path& input : inputs) canonical_inputs.insert(fs::canonical(input, error));
    for (const fs::path& output : outputs) {
        if (canonical_inputs.contains(fs::canonical(output, error)) && !error)
            throw UsageError(std::format("{}: this is the file that {} reads. Choose another name.",
                                         output.string(), command_name));
    }
}

std::string get_extension(const fs::path& path) {
    return to_lower(path.extension().string());
}

std::string abbreviate_home(const fs::path& path) {
    const fs::path relative_path = path.lexically_relative(get_home_directory());
    return relative_path.empty() || *relative_path.begin() == ".." ? path.string()
                                                                   : "~/" + relative_path.string();
}

}  // namespace bulkkot
