#include "tests/support/temporary_directory.hpp"

#include "bulkkot/core/random.hpp"
#include "bulkkot/io/files.hpp"

namespace test {

TemporaryDirectory::TemporaryDirectory()
    : path_(std::filesystem::temp_directory_path() / ("bulkkot-test-" + bulkkot::generate_seed())) {
    create_directories(path_);
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

std::filesystem::path TemporaryDirectory::create_file(std::string_view name, std::string_view bytes) const {
    bulkkot::write_file(path_ / name, bytes);
    return path_ / name;
}

std::string read_contents(const std::filesystem::path& file) {
    return bulkkot::read_file(file, 100'000'000);
}

std::filesystem::path copy_samples(const std::filesystem::path& directory) {
    create_directories(directory);
    copy(SOURCE_DIR "/tests/data/samples", directory, std::filesystem::copy_options::recursive);
    return directory;
}

}  // namespace test
