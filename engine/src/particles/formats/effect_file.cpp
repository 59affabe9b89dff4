#include "bulkkot/particles/effect_file.hpp"

#include <format>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"
#include "particles/formats/particle_designer.hpp"
#include "sprite/formats/foreign_effect.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_toml_bytes = std::size_t{1} << 20U;
constexpr std::size_t max_xml_bytes = std::size_t{32} << 20U;

bool contains_image(const fs::path& file, const Image& image) {
    try {
        return load_image(file) == image;
    } catch (const Error&) {
        return false;
    }
}

/// Returns a PNG file next to `effect_file` that contains `image`, and writes it if there is none.
fs::path save_image_beside(const Image& image, const fs::path& effect_file) {
    for (int copy_index = 1;; ++copy_index) {
        const std::string number = copy_index > 1 ? std::format("-{}", copy_index) : "";
        fs::path file = effect_file.parent_path() / (effect_file.stem().string() + number + ".png");
        if (std::error_code error; !exists(symlink_status(file, error))) {
            save_png(image, file);
            return file;
        }
        if (contains_image(file, image)) return file;
    }
}

}  // namespace

bool is_particle_designer_file(const fs::path& path) {
    return get_extension(path) == ".pex" || get_extension(path) == ".plist";
}

Effect load_effect(const fs::path& path) {
    EffectImageCache images;
    return load_effect(path, images);
}

Effect load_effect(const fs::path& path, EffectImageCache& images) {
    if (is_particle_designer_file(path)) {
        Effect effect = import_particle_designer(read_file(path, max_xml_bytes), path);
        images.add_to_budget(effect.emitters.front().texture);
        return effect;
    }
    const auto resolve_name = [&](const std::string& name) {
        return resolve_file_name(path.parent_path(), name);
    };
    const std::string text = read_file(path, max_toml_bytes);
    with_error_context(path.string(), [&] { reject_foreign_effect(text); });
    return parse_effect(text, path.string(),
                        {.load = [&](const std::string& name) { return images.load(resolve_name(name)); },
                         .reserve = [&](const std::string& name) { images.reserve(resolve_name(name)); }});
}

Effect save_effect(Effect effect, const fs::path& path) {
    if (get_extension(path) != ".toml")
        throw Error(
            std::format("{}: an effect is saved as TOML. Give a name that ends in .toml.", path.string()));
    validate(effect);
    check_file_is_not_newer(path, effect_format_version);
    for (Emitter& emitter : effect.emitters) {
        for (EffectImage* effect_image : {&emitter.picture, &emitter.texture}) {
            if (effect_image->image && effect_image->file.empty())
                effect_image->file = save_image_beside(*effect_image->image, absolute(path));
        }
    }
    write_file(path, serialize_effect(effect, absolute(path).parent_path()));
    return effect;
}

}  // namespace bulkkot
