#pragma once

#include <map>

#include "canvas/shape_texture.hpp"
#include "canvas/text_layout.hpp"
#include "particles/particle_batch.hpp"

namespace bulkkot {

/// A particle batch with its textures.
struct TexturedParticleBatch : ParticleBatch {
    /// The page is null for untextured particles, which are soft discs.
    AtlasRegion texture{};
    std::shared_ptr<ShapeTexture> shape_points{};
};

/// Caches the textures of effects in an atlas, and their picture and text shapes as points, while they are
/// in use.
class EffectTextureCache {
public:
    /// Returns `std::nullopt` if the batch spawns from a blank picture or text.
    std::optional<TexturedParticleBatch> attach_textures(ParticleBatch batch, float pixel_ratio, Atlas& atlas,
                                                         TextLayout& text_layout);

private:
    using ImageKey = std::weak_ptr<const Image>;

    const Picture& get_picture(const std::shared_ptr<const Image>& image, Atlas& atlas);
    std::shared_ptr<ShapeTexture> get_shape_points(const Emitter& emitter, TextLayout& text_layout);

    std::map<ImageKey, Picture, std::owner_less<>> pictures_;
    std::map<ImageKey, std::shared_ptr<ShapeTexture>, std::owner_less<>> picture_shapes_;
    std::map<std::string, std::shared_ptr<ShapeTexture>> text_shapes_;
};

}  // namespace bulkkot
