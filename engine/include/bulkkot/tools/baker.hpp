#pragma once

#include "bulkkot/particles/particle_system.hpp"
#include "bulkkot/sprite/sheet.hpp"
#include "bulkkot/tools/progress_bar.hpp"

namespace bulkkot {

/// Returns the play that previews an effect: it starts at time 0, with a pattern derived from `seed`.
Play create_solo_play(std::string_view seed, glm::vec2 position);

/// The options of `bake_effect_to_sheet`.
struct BakeOptions {
    static constexpr int max_frames = 4096;  ///< Maximum frame count of a sheet.

    std::string seed;  ///< Seed of the play.
    Duration from{};   ///< Start time.
    /// End time. The default is the end of the effect, or 2 to 4 s after `from` for an endless effect.
    std::optional<Duration> to{};
    /// Frame rate. The default is 60; without `size`, it is lowered (to at least 10) until the frames fit one
    /// page.
    std::optional<double> rate{};
    /// Frame size, centered on the effect. The default is the bounding box of all visible pixels.
    std::optional<glm::ivec2> size{};
};

/// Renders the frames in [from, to) headless, on a transparent background, at full size and without thinning.
/// The frames form a grid on each page and one clip called `name`; their pivot is the effect's position.
/// Throws Error if they exceed the limits of a sheet.
Sheet bake_effect_to_sheet(const Effect& effect, const std::string& name, const BakeOptions& options,
                           const ProgressCallback& progress);

}  // namespace bulkkot
