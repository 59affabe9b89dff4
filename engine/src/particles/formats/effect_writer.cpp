#include <format>

#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/particles/emitter_properties.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

std::string get_relative_name(const fs::path& file, const fs::path& base_directory) {
    if (file.empty()) return {};
    // Resolve symbolic links in the directories, as ".." does, but not in the file's own name.
    std::error_code error;
    const fs::path directory = fs::proximate(file.parent_path(), base_directory, error);
    return (error ? file : directory / file.filename()).lexically_normal().generic_string();
}

std::string find_comments(const Comments& comments, const std::string& key) {
    return comments.contains(key) ? comments.at(key) : "";
}

}  // namespace

std::string serialize_effect(const Effect& effect, const fs::path& base_directory) {
    std::string text =
        std::format("{}version = {}\n", find_comments(effect.comments, ""), effect_format_version);
    if (effect.bloom > 0 || effect.comments.contains("bloom"))
        text += std::format("{}bloom = {}\n", find_comments(effect.comments, "bloom"),
                            format_value(effect.bloom));
    for (const Emitter& emitter : effect.emitters) {
        text += std::format("\n{}[[emitter]]\n", find_comments(emitter.comments, ""));
        for (const EmitterProperty& property : get_emitter_properties()) {
            const std::string comments = find_comments(emitter.comments, property.name);
            PropertyValue value = property.get_value(emitter);
            if (value == property.default_value && comments.empty()) continue;
            if (property.image != nullptr)
                value = get_relative_name((emitter.*property.image).file, base_directory);
            text += comments;
            if (const std::string literal = format_toml_value(value); !literal.empty())
                text += std::format("{} = {}\n", property.name, literal);
        }
    }
    return text + find_comments(effect.comments, "end");
}

}  // namespace bulkkot
