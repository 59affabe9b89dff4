#pragma once

#include <filesystem>
#include <string>

namespace test {

/// Parses a file of tests/data/samples, or a variant of one, and returns its content as canonical text.
std::string describe_parsed_content(const std::filesystem::path& file);

}  // namespace test
