#include <algorithm>
#include <format>
#include <map>

#include "bulkkot/io/unicode.hpp"
#include "io/xml.hpp"
#include "sprite/formats/readers.hpp"

namespace bulkkot {
namespace {

std::optional<double> parse_attribute(const pugi::xml_node& node, const char* key) {
    const pugi::xml_attribute attribute = node.attribute(key);
    return attribute.empty() ? 0 : parse_number(attribute.value());
}

/// A missing attribute is 0.
glm::ivec2 parse_pixel_attributes(const pugi::xml_node& node, const char* x, const char* y) {
    return {round_to_pixels(parse_attribute(node, x), x), round_to_pixels(parse_attribute(node, y), y)};
}

Frame parse_subtexture(const pugi::xml_node& node) {
    for (const char* key : {"width", "height"})
        round_to_pixels(parse_number(node.attribute(key).value()), key);
    const glm::ivec2 origin = parse_pixel_attributes(node, "x", "y");
    Frame frame{
        .name = encode_utf8(decode_utf8(node.attribute("name").value())),
        .area = {origin, origin + parse_pixel_attributes(node, "width", "height")},
        .rotation = node.attribute("rotated").as_bool() ? FrameRotation::clockwise : FrameRotation::none,
        .size = parse_pixel_attributes(node, "frameWidth", "frameHeight")};
    if (frame.size.x > 0 && frame.size.y > 0)
        frame.offset = -parse_pixel_attributes(node, "frameX", "frameY");
    return frame;
}

std::optional<glm::vec2> parse_pivot(const pugi::xml_node& node) {
    if (node.attribute("pivotX").empty() && node.attribute("pivotY").empty()) return {};
    parse_pixel_attributes(node, "pivotX", "pivotY");  // Validates the numbers.
    return glm::vec2(*parse_attribute(node, "pivotX"), *parse_attribute(node, "pivotY"));
}

}  // namespace

void read_sparrow(std::string_view bytes, SheetBuilder& builder) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    if (!parsed) {
        throw Error(std::format("this XML is invalid or truncated (line {}: {}). Export it again.",
                                LineCounter(bytes, parsed.encoding).advance_to_offset(parsed.offset),
                                parsed.description()));
    }
    const pugi::xml_node atlas = document.child("TextureAtlas");
    if (atlas.child("SubTexture").empty())
        throw Error("this XML is not a Sparrow or Starling atlas: it has no <SubTexture>. Export it as one.");
    require_frame_count(static_cast<std::size_t>(std::ranges::distance(atlas.children("SubTexture"))));
    builder.add_page(builder.get_file(), atlas.attribute("imagePath").value(), true);
    builder.get_sheet().scale =
        parse_in_range<float>(atlas.attribute("scale").value(), 0.001, 1000).value_or(1);

    // Adobe Animate writes a pivot only on the first frame of a sequence.
    std::map<std::string, glm::vec2> pivots;
    for (const pugi::xml_node& node : atlas.children("SubTexture")) {
        with_frame_context(node.attribute("name").value(), [&] {
            const Frame declared = parse_subtexture(node);
            Frame& frame = builder.add_frame(declared);
            const std::string pattern = get_name_pattern(frame.name);
            if (const std::optional<glm::vec2> pivot = parse_pivot(node)) pivots[pattern] = *pivot;
            if (const auto found = pivots.find(pattern); found != pivots.end())
                frame.pivot =
                    (found->second + glm::vec2(frame.offset - declared.offset)) / glm::vec2(frame.size);
        });
    }
}

}  // namespace bulkkot
