#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/property.hpp"

namespace bulkkot {

/// A TOML value with its source line. The getters throw Error on a type mismatch.
struct TomlNode {  // NOLINT(misc-no-recursion): parse_toml bounds the depth of a copy.
    /// The TOML types.
    enum class Kind { table, array, string, number, boolean, date };

    Kind kind = Kind::table;  ///< The type of the value.
    std::string key{};        ///< The key in lower case. Array items have the key of their array.
    int line = 1;             ///< The source line, starting at 1.
    /// The comments above the value and at the end of its line, each including '#' and the newline.
    std::string comments{};
    std::string closing_comments{};    ///< In the root node: the comments after the last key.
    std::string literal{};             ///< A string, number or boolean in the form that `--set` accepts.
    std::vector<TomlNode> children{};  ///< Table entries or array items, in file order.

    /// Returns the value as a string.
    [[nodiscard]] const std::string& get_string() const;
    /// Returns the value as a boolean.
    [[nodiscard]] bool get_bool() const;
    /// Returns the value as a finite number.
    [[nodiscard]] double get_number() const;
    /// Returns the tables of `[[key]]`, or the single table of `[key]`.
    [[nodiscard]] std::vector<TomlNode> get_tables() const;
    /// Returns the table entry `name`, or null.
    [[nodiscard]] const TomlNode* find(std::string_view name) const;

    /// Throws an Error that names the key, the actual value and the `expected` one.
    [[noreturn]] void throw_type_error(std::string_view expected) const;
};

/// Parses `text` and removes its `version` key. Throws Error, prefixed with `name` and the line, on a syntax
/// error or if the file is newer than `version`.
TomlNode parse_toml(std::string_view text, std::string_view name, int version);

/// Calls `read`, and prefixes the message of any Error with `name` and `line`.
auto with_line_context(std::string_view name, int line, const auto& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(std::string(name) + ":" + std::to_string(line) + ": " + error.what());
    }
}

/// Throws Error if `file` exists and its `version` key is greater than `version`.
void check_file_is_not_newer(const std::filesystem::path& file, int version);

/// Formats `name` as a TOML key, quoted if necessary.
std::string format_toml_key(const std::string& name);
/// Formats `text` as a TOML string. Throws Error if it is not UTF-8.
std::string format_toml_string(const std::string& text);

/// Reads "#ff8800", or an array of three or four numbers. Throws Error.
Color read_color(const TomlNode& node);
/// Reads [x, y]. Throws Error.
glm::vec2 read_point(const TomlNode& node);
/// Reads a value of the type of `property`. Throws Error for another type; `Property::accepts` checks the
/// limits.
PropertyValue read_toml_value(const TomlNode& node, const Property& property);
/// Formats `value` as a TOML literal. An unset value is empty.
std::string format_toml_value(const PropertyValue& value);

}  // namespace bulkkot
