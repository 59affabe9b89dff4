#include "game/fireworks/show_file.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "game/fireworks/shells.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using bulkkot::Error;
using bulkkot::TomlNode;

constexpr int show_format_version = 1;
constexpr std::size_t max_show_bytes = std::size_t{8} << 20U;
constexpr std::size_t max_cue_count = 20'000;
/// Each text uses a megabyte while it is visible.
constexpr std::size_t max_text_count = 1000;
constexpr std::size_t max_effect_file_count = 1000;
constexpr double max_seconds = 86'400;

TomlNode parse_show_toml(const fs::path& path) {
    return bulkkot::parse_toml(bulkkot::read_file(path, max_show_bytes), path.string(), show_format_version);
}

double read_number_in_range(const TomlNode& node, double min, double max, std::string_view unit) {
    const bool is_valid =
        node.kind == TomlNode::Kind::number && bulkkot::parse_in_range<double>(node.literal, min, max);
    if (!is_valid)
        node.throw_type_error(std::format("a number from {} to {}{}", bulkkot::format_number(min),
                                          bulkkot::format_number(max), unit));
    return node.get_number();
}

class ShowScriptReader {
public:
    explicit ShowScriptReader(const fs::path& path) : path_(path), script_{{}, {}, {path}} {}

    ShowScript read() {
        const TomlNode file = parse_show_toml(path_);
        script_.effects = load_built_in_shells();
        for (const TomlNode& node : file.children) {
            const std::vector<TomlNode> tables = with_line_context(node, [&] {
                if (node.key != "cue") {
                    throw Error(std::format(
                        "unknown key '{}'. The top level of a show has only version and [[cue]] tables.",
                        bulkkot::to_printable(node.key)));
                }
                if (node.children.size() > max_cue_count)
                    throw Error(std::format("the show exceeds the limit of {} cues. Split it.",
                                            bulkkot::format_thousands(max_cue_count)));
                return node.get_tables();
            });
            for (const TomlNode& table : tables) script_.cues.push_back(read_cue(table));
        }
        return std::move(script_);
    }

private:
    template <class Read>
    std::invoke_result_t<Read> with_line_context(const TomlNode& node, const Read& read) const {
        return bulkkot::with_line_context(path_.string(), node.line, read);
    }

    Cue read_cue(const TomlNode& table) {
        Cue cue;
        for (const TomlNode& node : table.children) with_line_context(node, [&] { read_key(node, cue); });
        with_line_context(table, [&] {
            if (table.find("time") == nullptr)
                throw Error("this cue has no time. Set time to the burst time in seconds.");
            if (cue.shell.empty() && !cue.text)
                throw Error("this cue has no shell. Set one, such as shell = \"peony\".");
        });
        if (cue.shell.empty()) cue.shell = "text";
        const auto is_text_emitter = [](const bulkkot::Emitter& emitter) {
            return emitter.shape == bulkkot::Shape::text;
        };
        if (cue.text && std::ranges::none_of(script_.effects.at(cue.shell).emitters, is_text_emitter)) {
            throw Error(std::format(
                "{}:{}: the shell {} has no text emitter. Use shell = \"text\", or remove this line.",
                path_.string(), table.find("text")->line, table.find("shell")->literal));
        }
        return cue;
    }

    void read_key(const TomlNode& node, Cue& cue) {
        if (node.key == "time") {
            cue.time = bulkkot::from_seconds(read_number_in_range(node, 0, max_seconds, " (s)"));
        } else if (node.key == "shell") {
            cue.shell = add_effect(node.get_string());
        } else if (node.key == "place") {
            cue.position = bulkkot::read_point(node);
            if (!bulkkot::Rect{{-1, -1}, {2, 2}}.contains(cue.position))
                throw Error(std::format(
                    "place = [{}, {}] is out of range. Use fractions of the scene size, from [0, 0] at the "
                    "top left to [1, 1].",
                    bulkkot::format_number(cue.position.x), bulkkot::format_number(cue.position.y)));
        } else if (node.key == "color" || node.key == "colour") {
            cue.color = glm::clamp(bulkkot::read_color(node), 0.0F, 1.0F);
        } else if (node.key == "text") {
            cue.text = node.get_string();
            if (cue.text->size() > bulkkot::EmitterProperty::max_text_bytes)
                throw Error(std::format("text exceeds the limit of {} bytes. Shorten it.",
                                        bulkkot::EmitterProperty::max_text_bytes));
            if (texts_.insert(*cue.text).second && texts_.size() > max_text_count)
                throw Error(std::format("the show exceeds the limit of {} distinct texts. Split it.",
                                        bulkkot::format_thousands(max_text_count)));
        } else if (node.key == "scale") {
            cue.scale = static_cast<float>(read_number_in_range(node, 0.05, 10, ""));
        } else if (node.key == "rocket") {
            cue.has_rocket = node.get_bool();
        } else if (node.key == "duration") {
            cue.duration = bulkkot::from_seconds(read_number_in_range(node, 0.01, max_seconds, " (s)"));
        } else {
            const std::vector<std::string> keys{"time", "shell", "place",  "color",
                                                "text", "scale", "rocket", "duration"};
            throw Error(std::format("unknown cue key '{}'. Did you mean {}?", bulkkot::to_printable(node.key),
                                    bulkkot::find_closest_match(node.key, keys)));
        }
    }

    bulkkot::Effect load_shell(const fs::path& file) {
        if (++effect_file_count_ > max_effect_file_count)
            throw Error(std::format("the show exceeds the limit of {} effect files. Split it.",
                                    bulkkot::format_thousands(max_effect_file_count)));
        if (is_show_file(file))
            throw Error(std::format("{} is a show, and a show cannot include one. Set shell to an effect.",
                                    file.string()));
        bulkkot::Effect shell = bulkkot::load_effect(file, images_);
        script_.files.push_back(file);
        script_.files.append_range(list_image_files(shell));
        return shell;
    }

    /// Loads the preset or file `reference` if necessary, and returns its key in the effect library.
    std::string add_effect(const std::string& reference) {
        if (reference.contains('.')) {
            if (!script_.effects.contains(reference))
                script_.effects[reference] =
                    load_shell(bulkkot::resolve_file_name(path_.parent_path(), reference));
            return reference;
        }
        std::string name = bulkkot::to_lower(bulkkot::trim(reference));
        if (script_.effects.contains(name)) return name;
        std::vector<std::string> names(shell_names.begin(), shell_names.end());
        names.insert(names.end(), other_preset_names.begin(), other_preset_names.end());
        if (!std::ranges::contains(names, name)) {
            throw Error(
                std::format("unknown shell '{}'. Did you mean {}? An effect file needs its extension.",
                            bulkkot::to_printable(reference), bulkkot::find_closest_match(name, names)));
        }
        script_.effects[name] = load_preset(name);
        return name;
    }

    const fs::path& path_;
    ShowScript script_;
    std::set<std::string> texts_;
    std::size_t effect_file_count_ = 0;
    bulkkot::EffectImageCache images_;
};

}  // namespace

bool is_show_file(const fs::path& path) {
    if (bulkkot::get_extension(path) != ".toml") return false;
    const TomlNode file = parse_show_toml(path);
    return file.find("cue") != nullptr || file.find("cues") != nullptr;
}

ShowScript load_show_script(const fs::path& path) {
    return ShowScriptReader(path).read();
}

}  // namespace game
