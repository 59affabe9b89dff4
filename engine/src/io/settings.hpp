#pragma once

#include <filesystem>

#include "bulkkot/io/parameters.hpp"

namespace bulkkot {

/// Takes every parameter from a TOML file; those that it leaves out return to their defaults.
/// Throws Error, with the file and line, and then changes nothing.
void load_settings(Parameters& parameters, const std::filesystem::path& path);

/// Writes every parameter with its help, and keeps the user's comments. A parameter that equals its value in
/// `baseline`, the snapshot at the last load or save of `path`, keeps the file's value, which another process
/// may have changed. Throws Error rather than replace a file that does not load as settings.
void save_settings(const Parameters& parameters, const std::filesystem::path& path,
                   const Parameters::Snapshot& baseline = {});

}  // namespace bulkkot
