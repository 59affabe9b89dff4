#include "io/settings.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t max_file_bytes = 65'536;

struct SettingsFile {
    Parameters parameters;
    /// By the lower-case key of a parameter or a group. "" is the file's first comment.
    std::map<std::string, std::string> comments{};
    std::string closing_comments{};
};

SettingsFile read_settings(const Parameters& declared, const fs::path& path) {
    const TomlNode root = parse_toml(read_file(path, max_file_bytes), path.string(), format_version);
    SettingsFile file{declared, {{"", root.comments}}, root.closing_comments};
    file.parameters.reset();
    // A value is read as it would be after `--set KEY=`, so that both are checked by one rule.
    const auto assign = [&](const std::string& key, const TomlNode& node) {
        with_line_context(path.string(), node.line, [&] {
            Parameter& parameter = file.parameters.at(key);
            if (!file.comments.emplace(key, node.comments).second)
                throw Error(std::format("{} is given twice. Remove one.", key));
            if (node.literal.empty() && node.kind != TomlNode::Kind::string)
                throw Error("a list, table or date is not a setting. Give one number, text, true or false.");
            parameter.assign(node.literal, path.parent_path());
        });
    };
    for (const TomlNode& node : root.children) {
        if (node.kind == TomlNode::Kind::table) {
            file.comments[node.key] += node.comments;
            for (const TomlNode& inner : node.children) assign(node.key + "." + inner.key, inner);
        } else {
            assign(node.key, node);
        }
    }
    return file;
}

/// The user's comments on the parameter, followed by its help, which is generated on every save.
std::string format_comments(const Parameter& parameter, std::string_view stored_comments) {
    std::string text;
    for (const std::string_view line : split(stored_comments, '\n')) {
        const bool is_generated = line.contains(" Takes ") && line.ends_with('.');
        if (!line.empty() && !is_generated) text.append(line) += '\n';
    }
    return text + std::format("# {} Takes {}.\n", to_printable(parameter.info.help),
                              to_printable(parameter.describe_values()));
}

}  // namespace

void load_settings(Parameters& parameters, const fs::path& path) {
    parameters.restore(read_settings(parameters, path).parameters.create_snapshot());
}

void save_settings(const Parameters& parameters, const fs::path& path, const Parameters::Snapshot& baseline) {
    SettingsFile file{parameters};
    if (std::error_code status_error; fs::is_regular_file(path, status_error)) {
        try {
            file = read_settings(parameters, path);
        } catch (const Error& error) {
            throw Error(std::format("Not saved, because the existing file is not a valid settings file. {}",
                                    error.what()));
        }
    }

    Parameters::Snapshot values = parameters.create_snapshot();
    const Parameters::Snapshot stored_values = file.parameters.create_snapshot();
    for (std::size_t i = 0; i < std::min(baseline.size(), values.size()); ++i) {
        if (values[i] == baseline[i]) values[i] = stored_values[i];
    }
    file.parameters.restore(values);

    std::vector<std::string> groups;
    for (const Parameter& parameter : parameters) {
        if (!std::ranges::contains(groups, parameter.group)) groups.push_back(parameter.group);
    }
    std::string text = std::format("{}version = {}\n", file.comments[""], format_version);
    for (const std::string& group : groups) {
        text += std::format("\n{}[{}]\n", file.comments[to_lower(group)], format_toml_key(group));
        for (const Parameter& parameter : file.parameters) {
            if (parameter.group != group) continue;
            text += std::format("{}{} = {}\n",
                                format_comments(parameter, file.comments[to_lower(parameter.get_key())]),
                                format_toml_key(parameter.name), format_toml_value(parameter.value));
        }
    }
    write_file(path, text + file.closing_comments);
}

}  // namespace bulkkot
