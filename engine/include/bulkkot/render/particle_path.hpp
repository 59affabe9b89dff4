#pragma once

namespace bulkkot {

/// How particles are drawn. What the requested path does not support is instanced.
enum class ParticlePath {
    /// Selects the path with the lowest estimated cost, for each emitter in each frame.
    automatic,
    /// The hardware rasterizer, which supports every effect on OpenGL 3.3.
    instanced,
    /// A compute shader for small, untextured, additive particles. Requires OpenGL 4.3.
    splat,
    /// A compute rasterizer for additive and alpha-blended particles, and for sprites. Requires a GPU with
    /// OpenGL 4.3.
    tiled
};

/// The largest particle diameter that `ParticlePath::splat` supports, in pixels.
inline constexpr int max_splat_span = 32;

}  // namespace bulkkot
