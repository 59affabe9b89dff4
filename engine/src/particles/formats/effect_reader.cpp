
#include <algorithm>
#include <format>
#include <map>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/particles/emitter_properties.hpp"

namespace bulkkot {
namespace {

using EffectImageMap = std::map<std::string, EffectImage>;

const EmitterProperty& find_property(const std::string& key) {
    std::vector<std::string> keys;
    for (const EmitterProperty& property : get_emitter_properties()) {
        if (property.name == key) return property;
        keys.emplace_back(property.name);
    }
    if (key == "bloom" || key == "version")
        throw Error(std::format("{} is not an emitter key. Move it to the top of the file.", key));
    throw Error(std::format("an emitter has no key '{}'. Did you mean {}?", to_printable(key),
                            find_closest_match(key, keys)));
}

EffectImageMap load_images(const std::vector<TomlNode>& tables, std::string_view name,
                           const EffectImageLoader& loader) {
    std::map<std::string, int> lines;
    for (const TomlNode& table : tables) {
        for (const EmitterProperty& property : get_emitter_properties()) {
            const TomlNode* node = table.find(property.name);

            if (property.image != nullptr && node != nullptr && node->kind == TomlNode::Kind::string &&
                !node->literal.empty() && lines.emplace(node->literal, node->line).second)
                with_line_context(name, node->line, [&] { loader.reserve(node->literal); });
        }
    }
    EffectImageMap images;
    for (const auto& image : lines)
        images[image.first] = with_line_context(name, image.second, [&] { return loader.load(image.first); });
    return images;
}

Emitter read_emitter(const TomlNode& table, std::string_view name, const EffectImageMap& images) {
    Emitter emitter;
    if (!table.comments.empty()) emitter.comments[""] = table.comments;
    for (const TomlNode& node : table.children) {
        with_line_context(name, node.line, [&] {
            const EmitterProperty& property = find_property(node.key);
            if (property.image == nullptr)
                return property.set_value(emitter, read_toml_value(node, property));
            if (!node.get_string().empty()) emitter.*property.image = images.at(node.literal);
        });
        if (!node.comments.empty()) emitter.comments[node.key] = node.comments;
    }
    return emitter;
}

}  // namespace

Effect parse_effect(std::string_view text, std::string_view name, const EffectImageLoader& loader) {
    const TomlNode file = parse_toml(text, name, effect_format_version);
    Effect effect;
    if (!file.comments.empty()) effect.comments[""] = file.comments;
    if (!file.closing_comments.empty()) effect.comments["end"] = file.closing_comments;
    std::vector<TomlNode> tables;
    int bloom_line = 1;
    for (const TomlNode& node : file.children) {
        with_line_context(name, node.line, [&] {
            if (node.key == "emitter") {
                tables = node.get_tables();
            } else if (node.key == "bloom") {
                effect.bloom = static_cast<float>(std::clamp(node.get_number(), -1e38, 1e38));
                bloom_line = node.line;
                if (!node.comments.empty()) effect.comments[node.key] = node.comments;
            } else {
                throw Error(
                    std::format("an effect has no key '{}'. Its keys are version and bloom, and emitter keys "
                                "go under a line "
                                "[[emitter]].",
                                to_printable(node.key)));
            }
        });
    }
    if (tables.empty())
        throw Error(std::format("{}:1: there is no emitter. Add a line [[emitter]], and its keys.", name));
    // One emitter over the limit is enough for `validate` to reject the effect.
    tables.resize(std::min(tables.size(), Effect::max_emitters + 1));
    const EffectImageMap images = load_images(tables, name, loader);
    for (const TomlNode& table : tables) effect.emitters.push_back(read_emitter(table, name, images));

    try {
        validate(effect);
    } catch (const PropertyError& error) {
        const TomlNode& table = tables[error.emitter_index];
        const TomlNode* node = table.find(error.key);
        throw Error(std::format("{}:{}: {}", name, (node != nullptr ? *node : table).line, error.what()));
    } catch (const Error& error) {
        throw Error(std::format("{}:{}: {}", name, bloom_line, error.what()));
    }
    return effect;
}

}  // namespace bulkkot
