#include "bulkkot/particles/effect_file.hpp"

#include <format>
#include <map>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "image/limits.hpp"

namespace bulkkot {

EffectImage decode_effect_image(std::string_view bytes, std::string_view name) {
    if (const glm::ivec2 size = decode_image_size(bytes, name);
        std::max(size.x, size.y) > EmitterProperty::max_image_side)
        throw Error(
            std::format("{}: the image is {}x{}, and the limit in an effect is {} a side. Scale it down.",
                        name, size.x, size.y, EmitterProperty::max_image_side));
    return {std::make_shared<const Image>(decode_image(bytes, name))};
}

EffectImage load_effect_image(const std::filesystem::path& path) {
    return {decode_effect_image(read_file(path, max_image_file_bytes), path.string()).image, absolute(path)};
}

struct EffectImageCache::State {
    std::map<std::filesystem::path, EffectImage> images;
    PixelBudget budget{max_image_square};
};

EffectImageCache::EffectImageCache() : state_(std::make_unique<State>()) {}

EffectImageCache::~EffectImageCache() = default;

void EffectImageCache::reserve(const std::filesystem::path& path) {
    if (state_->images.try_emplace(path).second) state_->budget.add(load_image_size(path));
}

EffectImage EffectImageCache::load(const std::filesystem::path& path) {
    reserve(path);
    EffectImage& effect_image = state_->images[path];
    if (!effect_image.image) effect_image = load_effect_image(path);
    return effect_image;
}

void EffectImageCache::add_to_budget(const EffectImage& effect_image) {
    if (effect_image.image) state_->budget.add(effect_image.image->size());
}

}  // namespace bulkkot
