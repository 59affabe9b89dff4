#pragma once

#include <filesystem>
#include <vector>

#include "game/fireworks/cue.hpp"

namespace game {

/// A choreographed show.
struct ShowScript {
    std::vector<Cue> cues;
    /// The built-in shells, and every other effect that a cue names.
    EffectLibrary effects;
    /// The show file, followed by the effect and image files that it depends on.
    std::vector<std::filesystem::path> files;
};

/// Whether `path` is a TOML file with cues. Throws Error if it ends in .toml and cannot be parsed.
bool is_show_file(const std::filesystem::path& path);
/// Throws Error with the file, the line and the cause.
ShowScript load_show_script(const std::filesystem::path& path);

}  // namespace game
