#include "bulkkot/core/property.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "bulkkot/core/strings.hpp"

namespace bulkkot {
namespace {

/// Describes and validates the values of each type.
struct Limits {
    const PropertyInfo& info;

    [[nodiscard]] std::string append_range(std::string_view form) const {
        const auto format_limit = [](double limit) {
            const bool is_integer = limit == std::floor(limit) && std::abs(limit) < 1e16;
            return is_integer ? format_thousands(std::llround(limit)) : format_number(limit);
        };
        return std::format("{} from {} to {}{}", form, format_limit(info.min), format_limit(info.max),
                           info.unit.empty() ? "" : " (" + info.unit + ")");
    }

    static std::string describe(bool) { return "true or false"; }
    static std::string describe(const std::filesystem::path&) { return "a file name"; }
    std::string describe(int) const { return append_range("an integer"); }
    std::string describe(float) const { return append_range("a number"); }
    std::string describe(glm::vec2) const { return append_range("[x, y]"); }
    std::string describe(glm::ivec2) const { return append_range("[columns, rows]"); }
    std::string describe(Range) const { return append_range("a number or an ascending [min, max]"); }
    std::string describe(const std::string&) const {
        return info.choices.empty() ? std::format("text of up to {} bytes", format_number(info.max))
                                    : "one of " + join(info.choices, ", ");
    }
    static std::string describe(const ColorRange&) {
        return "a color such as \"#ff8800\", or [1, 0.5, 0] with white at 1, or a list of two";
    }
    std::string describe(const Curve&) const {
        return append_range(std::format(
            "up to {} keys [life fraction, value] in ascending order, with values", Property::max_keys));
    }
    static std::string describe(const Gradient&) {
        return std::format("up to {} keys [life fraction, color] in ascending order", Property::max_keys);
    }
    static std::string describe(const std::vector<Attractor>&) {
        return std::format("up to {} of [x, y, strength, radius], with a radius from 0.001",
                           Property::max_obstacles);
    }
    static std::string describe(const std::vector<Rect>&) {
        return std::format("up to {} of [left, top, right, bottom], with a positive width and height",
                           Property::max_obstacles);
    }
    template <class T>
    std::string describe(const std::optional<T>&) const {
        return describe(T{});
    }

    static bool accepts(bool) { return true; }
    static bool accepts(const std::filesystem::path&) { return true; }
    bool accepts(int value) const { return value >= info.min && value <= info.max; }
    bool accepts(float value) const {
        return value >= static_cast<float>(info.min) && value <= static_cast<float>(info.max);
    }
    bool accepts(const std::string& text) const {
        return info.choices.empty() ? static_cast<double>(text.size()) <= info.max
                                    : std::ranges::contains(info.choices, text);
    }
    template <glm::length_t length, class T>
    bool accepts(glm::vec<length, T> value) const {
        return std::ranges::all_of(std::views::iota(0, length), [&](int i) { return accepts(value[i]); });
    }
    bool accepts(Range range) const {
        return accepts(glm::vec2(range.min, range.max)) && range.min <= range.max;
    }
    bool accepts(const ColorRange& range) const { return accepts(range.min) && accepts(range.max); }
    bool accepts(const Rect& box) const { return accepts(glm::vec4(box.min, box.max)) && !box.empty(); }
    bool accepts(const Attractor& attractor) const {
        return accepts(glm::vec4(attractor.position, attractor.strength, attractor.radius)) &&
               attractor.radius >= 0.001F;
    }
    template <class T>
    bool accepts(const std::vector<CurveKey<T>>& keys) const {
        const auto is_valid = [&](const CurveKey<T>& key) {
            return key.time >= 0 && key.time <= 1 && accepts(key.value);
        };
        return keys.size() <= Property::max_keys && std::ranges::all_of(keys, is_valid) &&
               std::ranges::is_sorted(keys, {}, &CurveKey<T>::time);
    }
    template <class T>
    bool accepts(const std::vector<T>& items) const {
        return items.size() <= Property::max_obstacles &&
               std::ranges::all_of(items, [&](const T& item) { return accepts(item); });
    }
    template <class T>
    bool accepts(const std::optional<T>& value) const {
        return !value || accepts(*value);
    }
};

struct ValueFormatter {
    static std::string format_array(const auto&... items) {
        return "[" + join(std::array{format(items)...}, ", ") + "]";
    }

    static std::string format(bool value) { return value ? "true" : "false"; }
    static std::string format(int value) { return std::to_string(value); }
    // Adding 0 converts -0 to 0.
    static std::string format(float value) { return format_number(value + 0.0F); }
    static std::string format(const std::string& text) { return text; }
    static std::string format(const std::filesystem::path& path) { return path.string(); }
    static std::string format(glm::vec2 pair) { return format_array(pair.x, pair.y); }
    static std::string format(glm::ivec2 pair) { return format_array(pair.x, pair.y); }
    static std::string format(glm::vec3 color) { return format(Color(color, 1)); }
    static std::string format(Color color) {
        if (parse_color(to_hex(color)) == color) return '"' + to_hex(color) + '"';
        return format_array(color.r, color.g, color.b, color.a);
    }
    static std::string format(const Rect& box) {
        return format_array(box.min.x, box.min.y, box.max.x, box.max.y);
    }
    static std::string format(const Attractor& attractor) {
        return format_array(attractor.position.x, attractor.position.y, attractor.strength, attractor.radius);
    }
    template <class T>
    static std::string format(const BasicRange<T>& range) {
        return range.is_fixed() ? format(range.min) : format_array(range.min, range.max);
    }
    template <class T>
    static std::string format(const CurveKey<T>& key) {
        return format_array(key.time, key.value);
    }
    template <class T>
    static std::string format(const std::vector<T>& items) {
        return "[" + join(items | std::views::transform([](const T& item) { return format(item); }), ", ") +
               "]";
    }
    template <class T>
    static std::string format(const std::optional<T>& value) {
        return value ? format(*value) : "";
    }
};

}  // namespace

bool Property::accepts(const PropertyValue& value) const {
    return std::visit([this](const auto& typed) { return Limits{info}.accepts(typed); }, value);
}

std::string Property::describe_values() const {
    return std::visit([this](const auto& typed) { return Limits{info}.describe(typed); }, default_value);
}

std::string Property::format_reference_entry(std::string_view default_assignment) const {
    return std::format("- `{}` takes {}.\n  {}", default_assignment, describe_values(), info.help);
}

std::string format_value(const PropertyValue& value) {
    return std::visit([](const auto& typed) { return ValueFormatter::format(typed); }, value);
}

}  // namespace bulkkot
