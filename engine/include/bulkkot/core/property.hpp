#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bulkkot/core/curve.hpp"
#include "bulkkot/core/geometry.hpp"

namespace bulkkot {

/// A point that attracts or repels.
struct Attractor {
    glm::vec2 position{};  ///< In pixels.
    float strength = 500;  ///< Peak acceleration in px/s². A negative value repels.
    float radius = 100;    ///< The distance at which the acceleration peaks.

    bool operator==(const Attractor&) const = default;  ///< Compares all members.
};

/// The value of a property. An enumeration is a string from `PropertyInfo::choices`.
using PropertyValue =
    std::variant<bool, int, float, std::string, std::filesystem::path, glm::vec2, glm::ivec2, Range,
                 ColorRange, Curve, Gradient, std::vector<Attractor>, std::vector<Rect>, std::optional<float>,
                 std::optional<Range>, std::optional<ColorRange>>;

/// The limits and the documentation of a property.
struct PropertyInfo {
    double min = 0;      ///< The lower limit of each number in the value.
    double max = 1;      ///< The upper limit. For a string it is the length in bytes, and 1,000 if omitted.
    std::string unit{};  ///< Such as "px/s".
    std::string help{};  ///< The text of the tooltip and of the reference entry.
    std::vector<std::string> choices{};  ///< If not empty, the only valid values of a string.
    float step = 1;                      ///< The change per pixel in a widget that is dragged.
};

/// Declares an editable value. Its validation, `--set` syntax, TOML entry, widget and reference entry all
/// derive from this declaration. Parameter and EmitterProperty add the storage.
struct Property {
    static constexpr std::size_t max_keys = 8;       ///< The maximum size of a Curve or a Gradient.
    static constexpr std::size_t max_obstacles = 4;  ///< The maximum number of attractors or rectangles.

    std::string group;            ///< The section that lists the property.
    std::string name;             ///< Unique within its group.
    PropertyInfo info;            ///< Limits and documentation.
    PropertyValue default_value;  ///< Also determines the type.

    /// Returns "group.name".
    [[nodiscard]] std::string get_key() const { return group + "." + name; }
    /// Returns whether `value` is within the limits.
    [[nodiscard]] bool accepts(const PropertyValue& value) const;
    /// Describes the valid values, as in "a number from 0 to 10 (px/s)".
    [[nodiscard]] std::string describe_values() const;
    /// Returns the Markdown list item that documents the property, which starts with `default_assignment`.
    [[nodiscard]] std::string format_reference_entry(std::string_view default_assignment) const;
};

/// Formats a value in TOML syntax, except that a string or a path is not quoted. An unset value is empty.
std::string format_value(const PropertyValue& value);

}  // namespace bulkkot
