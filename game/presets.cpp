#include "game/presets.hpp"

#include "bulkkot/particles/effect_file.hpp"
#include "game/assets.hpp"

namespace game {

bulkkot::Effect load_preset(std::string_view name) {
    const std::string file = std::string(name) + ".toml";
    const auto load_image = [](const std::string& image) {
        return bulkkot::decode_effect_image(get_embedded_asset(image), image);
    };
    return bulkkot::parse_effect(get_embedded_asset(file), file, {load_image});
}

}  // namespace game
