#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace bulkkot {

/// The counters of one rendered frame.
struct DrawStats {
    /// Includes compute dispatches.
    int draw_calls = 0;
    /// Includes glyphs and shapes.
    std::int64_t sprites = 0;
    /// The texture and buffer data sent to the GPU.
    std::int64_t uploaded_bytes = 0;
    /// The textures and buffers that the renderer holds or that the frame used, excluding its target.
    std::int64_t gpu_bytes = 0;
    /// Includes the particles that were culled.
    std::int64_t live_particles = 0;
    /// Drawn by `ParticlePath::instanced`.
    std::int64_t instanced_particles = 0;
    /// Drawn by `ParticlePath::splat`.
    std::int64_t splatted_particles = 0;
    /// Drawn by `ParticlePath::tiled`.
    std::int64_t tiled_particles = 0;
    /// The part of `sprites` that `ParticlePath::tiled` drew.
    std::int64_t tiled_sprites = 0;
    /// The frame exceeded its ParticleLimit, and some particles were omitted.
    bool thinned = false;

    /// Returns the name of the path that drew the most particles or, without particles, the most sprites.
    [[nodiscard]] std::string_view get_main_path() const {
        if (live_particles == 0) return 2 * tiled_sprites > sprites ? "tiled" : "instanced";
        if (tiled_particles > std::max(splatted_particles, instanced_particles)) return "tiled";
        return splatted_particles > instanced_particles ? "splat" : "instanced";
    }
};

}  // namespace bulkkot
