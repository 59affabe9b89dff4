#include "tests/stress/property_values.hpp"

#include <algorithm>

namespace test {
namespace {

struct ValueFiller {
    const std::function<double()>& get_number;

    void fill(bool& value) const { value = get_number() > 0; }
    void fill(int& value) const { value = static_cast<int>(get_number()); }
    void fill(float& value) const { value = static_cast<float>(get_number()); }
    static void fill(std::string&) {}
    static void fill(std::filesystem::path&) {}

    template <glm::length_t length, class T>
    void fill(glm::vec<length, T>& value) const {
        for (glm::length_t i = 0; i < length; ++i) fill(value[i]);
    }

    template <class T>
    void fill(bulkkot::BasicRange<T>& range) const {
        fill(range.min);
        fill(range.max);
        range = {glm::min(range.min, range.max), glm::max(range.min, range.max)};
    }

    template <class T>
    void fill(std::optional<T>& value) const {
        fill(value.emplace(T{}));
    }

    template <class T>
    void fill(std::vector<bulkkot::CurveKey<T>>& keys) const {
        keys = {{0}, {0.5F}, {0.5F}};
        for (bulkkot::CurveKey<T>& key : keys) fill(key.value);
    }

    void fill(std::vector<bulkkot::Attractor>& attractors) const {
        auto& [position, strength, radius] = attractors.emplace_back();
        fill(position);
        fill(strength);
        radius = std::max(static_cast<float>(get_number()), 0.001F);
    }

    void fill(std::vector<bulkkot::Rect>& boxes) const {
        glm::vec2 corner{};
        fill(corner);
        boxes.push_back({glm::min(corner, 99'999.0F), glm::min(corner, 99'999.0F) + 1.0F});
    }
};

}  // namespace

void fill_property(const bulkkot::EmitterProperty& property, bulkkot::Emitter& emitter,
                   const std::function<double()>& get_number) {
    if (property.image != nullptr) return;
    bulkkot::PropertyValue value = property.get_value(emitter);
    if (!property.info.choices.empty())
        value = property.info.choices.at(static_cast<std::size_t>(get_number()));
    std::visit([&](auto& typed) { ValueFiller{get_number}.fill(typed); }, value);
    property.set_value(emitter, value);
}

std::vector<double> get_limit_values(const bulkkot::EmitterProperty& property) {
    std::vector<double> values;
    while (values.size() < property.info.choices.size()) values.push_back(static_cast<double>(values.size()));
    if (std::holds_alternative<bool>(property.default_value)) return {0, 1};
    const double min = property.info.min;
    const double max = property.info.max;
    if (min < max && !std::holds_alternative<std::string>(property.default_value))
        return min < 0 ? std::vector{min, 0.0, max} : std::vector{min, max};
    return values;
}

}  // namespace test
