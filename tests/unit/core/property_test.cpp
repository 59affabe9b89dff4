#include "bulkkot/core/property.hpp"

#include <gtest/gtest.h>

#include "bulkkot/io/parameters.hpp"
#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/emitter_properties.hpp"

namespace bulkkot {
namespace {

TEST(PropertyDeclaration, DeterminesValidationParsingTomlAndReferenceEntry) {
    const Property speed{"ship", "speed", {0.1, 100'000, "px/s", "Top speed."}, 2.0F};
    EXPECT_TRUE(speed.accepts(0.1F));
    EXPECT_FALSE(speed.accepts(0.09F));
    EXPECT_EQ(parse_value(speed, "1e5"), PropertyValue(100'000.0F));
    EXPECT_EQ(parse_value(speed, "2e5"), std::nullopt);
    EXPECT_EQ(format_toml_value(100'000.0F), "100000");
    EXPECT_EQ(speed.format_reference_entry("speed = 2"),
              "- `speed = 2` takes a number from 0.1 to 100,000 (px/s).\n  Top speed.");
}

TEST(PropertyDeclaration, LimitsApplyToEveryNumberOfACompoundValue) {
    const Property property{"", "", {0, 10}, {}};
    EXPECT_TRUE(property.accepts(Curve{{0, 0}, {1, 10}}));
    for (const PropertyValue& value : std::vector<PropertyValue>{
             glm::vec2(1, 11), Range{2, 1}, std::optional<Range>({-1, 1}), Curve{{0, 11}}, Curve{{2, 1}},
             Curve{{NAN, 1}}, Curve{{1, 1}, {0, 1}}, Curve(Property::max_keys + 1),
             std::vector<Rect>{{{2, 2}, {1, 3}}}, std::vector<Attractor>{{{1, 1}, 1, 0}}})
        EXPECT_FALSE(property.accepts(value)) << format_value(value);
}

TEST(PropertyDeclaration, EveryEmitterDefaultIsValidAndRoundTripsThroughToml) {
    for (const EmitterProperty& property : get_emitter_properties()) {
        EXPECT_TRUE(property.accepts(property.default_value)) << property.name;
        const std::string literal = format_toml_value(property.default_value);
        if (literal.empty()) continue;
        const TomlNode file = parse_toml("key = " + literal, property.name, 1);
        EXPECT_TRUE(read_toml_value(file.children.at(0), property) == property.default_value)
            << property.name;
    }
}

}  // namespace
}  // namespace bulkkot
