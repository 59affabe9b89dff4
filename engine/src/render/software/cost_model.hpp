#pragma once

#include <algorithm>

#include "render/render_context.hpp"

namespace bulkkot::software {

/// Nanoseconds per particle. Only the ratios matter.
struct ParticleCost {
    /// The part that more cores do not shorten.
    double serial;
    double parallel;
    double per_pixel;

    [[nodiscard]] double estimate(const ParticleBatch& batch, double pixels, const Device& device) const {
        return static_cast<double>(batch.slot_count) *
               (serial + (parallel + per_pixel * pixels) / std::max(device.lockstep_core_count, 1));
    }
};

// Fitted to `bulkkot profile` on llvmpipe.
inline constexpr ParticleCost rgba8_point_cost{180, 500, 13};
inline constexpr ParticleCost float_point_cost{180, 500, 16};
inline constexpr ParticleCost rectangle_cost{470, 360, 5.4};
inline constexpr ParticleCost lockstep_splat_cost{0, 20, 7.5};
inline constexpr ParticleCost atomic_splat_cost{0, 30, 19};
/// Nanoseconds per pixel of the resolved area.
inline constexpr double atomic_resolve_cost = 5;
inline constexpr double lockstep_resolve_cost = 2.8;
/// Nanoseconds per tile of a LockstepSplat.
inline constexpr double lockstep_tile_cost = 20'000;

/// Whether the driver is llvmpipe and the surface has 8-bit channels, as LockstepSplat requires.
inline bool supports_lockstep(const RenderContext& context) {
    return context.device.lockstep_core_count > 0 && context.surface.format == PixelFormat::rgba8;
}

}  // namespace bulkkot::software
