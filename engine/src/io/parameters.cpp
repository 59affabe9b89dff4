#include "bulkkot/io/parameters.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

std::optional<bool> parse_bool(std::string_view text) {
    const std::string word = to_lower(trim(text));
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    return {};
}

std::string parse_choice(std::string_view text, const std::vector<std::string>& choices) {
    const auto choice = std::ranges::find(choices, to_lower(trim(text)), to_lower);
    return choice != choices.end() ? *choice : std::string(text);
}

/// The result is absolute, so that saved settings find the file from any directory.
std::optional<fs::path> parse_path(std::string_view text, const fs::path& base_directory) {
    if (text.contains('\0')) return {};
    if (text.empty()) return fs::path();
    const fs::path found = resolve_file_name(base_directory, text);
    std::error_code error;
    return fs::absolute(exists(found, error) ? found : base_directory / expand_home(text));
}

}  // namespace

std::optional<PropertyValue> parse_value(const Property& property, std::string_view text,
                                         const fs::path& base_directory) {
    const auto check = [&](const auto& parsed) -> std::optional<PropertyValue> {
        if (parsed && property.accepts(*parsed)) return PropertyValue(*parsed);
        return {};
    };
    const PropertyInfo& info = property.info;
    const PropertyValue& type = property.default_value;
    if (std::holds_alternative<bool>(type)) return check(parse_bool(text));
    if (std::holds_alternative<int>(type)) return check(parse_in_range<int>(text, info.min, info.max));
    if (std::holds_alternative<float>(type)) return check(parse_in_range<float>(text, info.min, info.max));
    if (std::holds_alternative<std::string>(type))
        return check(std::optional(parse_choice(text, info.choices)));
    if (std::holds_alternative<fs::path>(type)) return check(parse_path(text, base_directory));
    return {};
}

void Parameter::assign(std::string_view text, const fs::path& base_directory) {
    const std::optional<PropertyValue> parsed = parse_value(*this, text, base_directory);
    if (!parsed)
        throw Error(
            std::format("{} cannot be '{}'. Give {}.", get_key(), to_printable(text), describe_values()));
    value = *parsed;
}

Parameter& Parameters::add(Property property) {
    const std::string key = property.get_key();
    if (std::ranges::contains(entries_, to_lower(key),
                              [](const Parameter& entry) { return to_lower(entry.get_key()); }))
        throw Error(std::format("the parameter {} is declared twice. Rename one.", key));
    if (property.name.empty() || property.name != normalize_text(property.name) ||
        property.name.contains('='))
        throw Error(std::format("'{}' cannot be a key of --set. Name the parameter in one line, with no '='.",
                                to_printable(key)));
    // Dear ImGui's sliders abort if their range exceeds half the range of their type.
    const double max_magnitude = std::holds_alternative<int>(property.default_value) ? 1e9 : 1e30;
    PropertyInfo& info = property.info;
    if (!(info.min >= -max_magnitude && info.min <= info.max && info.max <= max_magnitude))
        throw Error(std::format(
            "the parameter {} is from {} to {}. Give the minimum first, and keep both within ±{:g}.", key,
            format_number(info.min), format_number(info.max), max_magnitude));
    constexpr double default_max_text_bytes = 1000;
    if (std::holds_alternative<std::string>(property.default_value) && info.max == PropertyInfo().max)
        info.max = default_max_text_bytes;
    Parameter parameter{std::move(property)};
    parameter.assign(format_value(parameter.default_value));  // Validates the default value.
    return entries_.emplace_back(std::move(parameter));
}

Parameter& Parameters::at(std::string_view key) {
    const std::string normalized_key = to_lower(trim(key));
    std::vector<std::string> keys;
    for (Parameter& parameter : entries_) {
        if (to_lower(keys.emplace_back(parameter.get_key())) == normalized_key) return parameter;
    }
    if (keys.empty()) throw Error(std::format("there is no parameter '{}'. This game declares none.", key));
    throw Error(std::format("there is no parameter '{}'. Did you mean {}?", to_printable(key),
                            find_closest_match(key, keys)));
}

void Parameters::set(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    Parameter& parameter = at(assignment.substr(0, equals));
    if (equals == std::string_view::npos)
        throw Error(std::format("{0} has no value. Write {0}=VALUE, with {1}.", parameter.get_key(),
                                parameter.describe_values()));
    parameter.assign(assignment.substr(equals + 1));
}

void Parameters::reset() {
    for (Parameter& parameter : entries_) parameter.value = parameter.default_value;
}

Parameters::Snapshot Parameters::create_snapshot() const {
    return entries_ | std::views::transform(&Parameter::value) | std::ranges::to<Snapshot>();
}

void Parameters::restore(const Snapshot& snapshot) {
    for (auto [parameter, value] : std::views::zip(entries_, snapshot)) parameter.value = value;
}

}  // namespace bulkkot
