// Converts between TOML nodes and property values.

#include <algorithm>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/parameters.hpp"
#include "bulkkot/io/toml.hpp"

namespace bulkkot {
namespace {

using Kind = TomlNode::Kind;

float read_float(const TomlNode& node) {
    if (std::abs(node.get_number()) > 1e38) node.throw_type_error("a number within ±1e38");
    return static_cast<float>(node.get_number());
}

bool is_pair(const TomlNode& node) {
    return node.kind == Kind::array && node.children.size() == 2;
}

bool is_number_array(const TomlNode& node, std::size_t count) {
    return node.kind == Kind::array && node.children.size() == count &&
           std::ranges::all_of(node.children, [](const TomlNode& item) { return item.kind == Kind::number; });
}

template <glm::length_t length>
glm::vec<length, float> read_vector(const TomlNode& node, std::string_view expected) {
    if (!is_number_array(node, length)) node.throw_type_error(expected);
    glm::vec<length, float> numbers{};
    for (glm::length_t i = 0; const TomlNode& item : node.children) numbers[i++] = read_float(item);
    return numbers;
}

struct ValueReader {
    const Property& property;

    void require(bool condition, const TomlNode& node) const {
        if (!condition) node.throw_type_error(property.describe_values());
    }
    template <glm::length_t length>
    [[nodiscard]] glm::vec<length, float> read_numbers(const TomlNode& node) const {
        require(is_number_array(node, length), node);
        return read_vector<length>(node, "");
    }

    static void read(const TomlNode& node, bool& value) { value = node.get_bool(); }
    static void read(const TomlNode& node, std::filesystem::path& value) { value = node.get_string(); }
    void read(const TomlNode& node, std::string& value) const {
        const std::optional<PropertyValue> parsed =
            parse_value(property, property.info.choices.empty() ? node.get_string() : node.literal);
        require(parsed.has_value(), node);
        value = std::get<std::string>(*parsed);
    }
    void read(const TomlNode& node, float& value) const {
        require(node.kind == Kind::number, node);
        value = read_float(node);
    }
    void read(const TomlNode& node, int& value) const {
        const std::optional<int> parsed =
            parse_in_range<int>(node.literal, property.info.min, property.info.max);
        require(parsed && node.kind == Kind::number, node);
        value = *parsed;
    }
    void read(const TomlNode& node, glm::vec2& value) const {
        // One number is enough for a size, but would be ambiguous for a direction.
        const bool is_scalar = property.info.min >= 0 && node.kind == Kind::number;
        value = is_scalar ? glm::vec2(read_float(node)) : read_numbers<2>(node);
    }
    void read(const TomlNode& node, glm::ivec2& value) const {
        require(is_number_array(node, 2), node);
        read(node.children[0], value.x);
        read(node.children[1], value.y);
    }
    void read(const TomlNode& node, Range& value) const {
        const glm::vec2 bounds =
            node.kind == Kind::number ? glm::vec2(read_float(node)) : read_numbers<2>(node);
        value = {bounds.x, bounds.y};
    }
    static void read(const TomlNode& node, ColorRange& value) {
        value = is_pair(node) ? ColorRange{read_color(node.children[0]), read_color(node.children[1])}
                              : ColorRange{read_color(node)};
    }
    static void read(const TomlNode& node, glm::vec3& value) {
        const Color color = read_color(node);
        if (color.a != 1) node.throw_type_error("an opaque color, and put the opacity in alpha_curve");
        value = color;
    }
    void read(const TomlNode& node, Attractor& value) const {
        const glm::vec4 numbers = read_numbers<4>(node);
        value = {{numbers.x, numbers.y}, numbers.z, numbers.w};
    }
    void read(const TomlNode& node, Rect& value) const {
        const glm::vec4 numbers = read_numbers<4>(node);
        value = {{numbers.x, numbers.y}, {numbers.z, numbers.w}};
    }
    /// Values without a time are spaced evenly from 0 to 1.
    template <class T>
    void read(const TomlNode& node, std::vector<CurveKey<T>>& keys) const {
        require(node.kind == Kind::array, node);
        const auto interval_count = static_cast<float>(std::max(node.children.size(), 2UZ) - 1);
        for (const TomlNode& item : node.children) {
            CurveKey<T> key{is_pair(item) ? read_float(item.children[0])
                                          : static_cast<float>(keys.size()) / interval_count};
            read(is_pair(item) ? item.children[1] : item, key.value);
            keys.push_back(key);
        }
    }
    template <class T>
    void read(const TomlNode& node, std::vector<T>& items) const {
        require(node.kind == Kind::array, node);
        for (const TomlNode& item : node.children) read(item, items.emplace_back());
    }
    template <class T>
    void read(const TomlNode& node, std::optional<T>& value) const {
        read(node, value.emplace(T{}));
    }
};

}  // namespace

Color read_color(const TomlNode& node) {
    constexpr std::string_view expected = "a color such as \"#ff8800\" or [1, 0.5, 0]";
    if (is_number_array(node, 3)) return {read_vector<3>(node, expected), 1};
    if (node.kind != Kind::string) return read_vector<4>(node, expected);
    const std::optional<Color> color = parse_color(node.literal);
    if (!color) node.throw_type_error(expected);
    return *color;
}

glm::vec2 read_point(const TomlNode& node) {
    return read_vector<2>(node, "[x, y]");
}

PropertyValue read_toml_value(const TomlNode& node, const Property& property) {
    const auto read = [&]<class T>(const T&) {
        T value{};
        ValueReader{property}.read(node, value);
        return PropertyValue(std::move(value));
    };
    return std::visit(read, property.default_value);
}

std::string format_toml_value(const PropertyValue& value) {
    const bool is_string =
        std::holds_alternative<std::filesystem::path>(value) || std::holds_alternative<std::string>(value);
    return is_string ? format_toml_string(format_value(value)) : format_value(value);
}

}  // namespace bulkkot
