#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "bulkkot/particles/effect.hpp"

namespace bulkkot {

inline constexpr int effect_format_version = 1;  ///< The `version` that effect files are written with.

/// Decodes an image. Throws Error, prefixed with `name`, if it is corrupt or too large for an effect.
EffectImage decode_effect_image(std::string_view bytes, std::string_view name);
/// Reads and decodes an image file. Throws Error.
EffectImage load_effect_image(const std::filesystem::path& path);

/// Caches the images of effects that are loaded together. The methods throw Error when the images exceed
/// their shared pixel budget.
class EffectImageCache {
public:
    EffectImageCache();  ///< Creates an empty cache.
    ~EffectImageCache();

    /// Charges a file to the budget from its header, so that it can be rejected before any image is decoded.
    void reserve(const std::filesystem::path& path);
    /// Returns the image in `path`, which is decoded only once.
    EffectImage load(const std::filesystem::path& path);
    /// Charges an image that was decoded elsewhere to the budget.
    void add_to_budget(const EffectImage& effect_image);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Loads the images that an effect file names, once each. Both callbacks may throw Error.
struct EffectImageLoader {
    std::function<EffectImage(const std::string& name)> load;  ///< Returns the image `name`.
    /// Called for every image before any is loaded.
    std::function<void(const std::string& name)> reserve = [](const std::string&) {};
};

/// Returns whether the extension is .pex or .plist.
bool is_particle_designer_file(const std::filesystem::path& path);

/// Loads a TOML effect or a Particle Designer file. Throws Error with the file, the line and the cause.
Effect load_effect(const std::filesystem::path& path);
/// Loads one of several effects that share `images`.
Effect load_effect(const std::filesystem::path& path, EffectImageCache& images);
/// Parses a TOML effect. Throws Error, prefixed with `name` and the line.
Effect parse_effect(std::string_view text, std::string_view name, const EffectImageLoader& loader);

/// Writes `effect` as TOML, atomically. An image with no file is saved next to it under an unused name.
/// Returns the effect with those paths set.
Effect save_effect(Effect effect, const std::filesystem::path& path);
/// Formats `effect` as TOML, without default values and with image paths relative to `base_directory`.
std::string serialize_effect(const Effect& effect, const std::filesystem::path& base_directory);

}  // namespace bulkkot
