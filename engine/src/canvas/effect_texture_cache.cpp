#include "canvas/effect_texture_cache.hpp"

#include <algorithm>

#include "text/text_image.hpp"

namespace bulkkot {
namespace {

constexpr int text_size = 128;
constexpr std::size_t max_cached_texts = 32;

/// Returns the cached value for `image`. On a miss, erases the entries of expired images and calls `create`.
template <class Map>
auto& find_or_create(Map& map, const std::shared_ptr<const Image>& image, const auto& create) {
    if (const auto found = map.find(image); found != map.end()) return found->second;
    std::erase_if(map, [](const auto& entry) { return entry.first.expired(); });
    return map.emplace(image, create()).first->second;
}

std::shared_ptr<ShapeTexture> create_shape_texture(const Image& image) {
    std::vector<ShapePoint> points = sample_shape_points(image);
    return points.empty() ? nullptr : std::make_shared<ShapeTexture>(std::move(points), image.size());
}

}  // namespace

std::optional<TexturedParticleBatch> EffectTextureCache::attach_textures(ParticleBatch batch,
                                                                         float pixel_ratio, Atlas& atlas,
                                                                         TextLayout& text_layout) {
    TexturedParticleBatch textured{std::move(batch)};
    for (const Emitter* level : textured.get_chain().get_levels()) {
        if (!level->has_shape_points()) continue;
        textured.shape_points = get_shape_points(*level, text_layout);
        if (!textured.shape_points) return {};
    }
    if (const Emitter& emitter = textured.get_emitter(); emitter.texture.image) {
        const Picture& picture = get_picture(emitter.texture.image, atlas);
        const glm::vec2 frame = picture.size / glm::vec2(emitter.frames);
        // A custom blend may multiply the texture by its own alpha, which a smaller level would blur first.
        const float pixels_per_texel = textured.max_width * pixel_ratio / std::min(frame.x, frame.y);
        textured.texture = picture.select_level(emitter.blend == Blend::custom ? 1 : pixels_per_texel);
    }
    return textured;
}

const Picture& EffectTextureCache::get_picture(const std::shared_ptr<const Image>& image, Atlas& atlas) {
    return find_or_create(pictures_, image, [&] { return atlas.add(*image); });
}

std::shared_ptr<ShapeTexture> EffectTextureCache::get_shape_points(const Emitter& emitter,
                                                                   TextLayout& text_layout) {
    if (emitter.shape == Shape::picture)
        return find_or_create(picture_shapes_, emitter.picture.image,
                              [&] { return create_shape_texture(*emitter.picture.image); });
    if (const auto found = text_shapes_.find(emitter.text); found != text_shapes_.end()) return found->second;
    if (text_shapes_.size() >= max_cached_texts)
        std::erase_if(text_shapes_, [](const auto& entry) { return entry.second.use_count() <= 1; });
    return text_shapes_[emitter.text] =
               create_shape_texture(rasterize_text(text_layout.get_fonts(), emitter.text, text_size).image);
}

}  // namespace bulkkot
