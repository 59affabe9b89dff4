#include "render/particles/splat.hpp"

#include "render/particles/atomic_splat.hpp"

namespace bulkkot {

bool can_splat_on(const Device& device, glm::ivec2 surface_size) {
    // The swizzled layout pads both sides.
    const std::int64_t pixels = std::int64_t{surface_size.x + 3} * (surface_size.y + 1);
    return device.has_compute && device.max_point_size >= AtomicSplat::tile_side &&
           pixels * AtomicSplat::carry_bytes <= device.max_storage_bytes &&
           pixels <= device.max_buffer_texels;
}

bool can_splat(const ParticleBatch& batch, const RenderContext& context) {
    // Above this, quantization would be visible in dim particles of the same splat.
    constexpr float max_peak_intensity = 16;
    const Emitter& emitter = batch.get_emitter();
    // The resolve must shade each pixel exactly once, which excludes multisampling and clipping.
    return batch.peak_intensity <= max_peak_intensity && emitter.blend == Blend::add &&
           !emitter.texture.image && emitter.stretch == 0 && emitter.aspect == 1 &&
           get_pixel_span(batch, context.pixel_ratio) <= max_splat_span && !context.surface.is_multisampled &&
           !context.clip && can_splat_on(context.device, context.surface.size);
}

}  // namespace bulkkot
