#include "render/particles/emission_layout.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "particles/emission_record.hpp"

namespace bulkkot {
namespace {

struct RecordField {
    std::string_view glsl_type;
    std::string_view name;
    std::size_t offset;
    std::size_t size;
};

#define BULKKOT_DESCRIBE_FIELD(glsl_type, name, ...) \
    RecordField{#glsl_type, #name, offsetof(EmissionRecord, name), sizeof(EmissionRecord::name)},
constexpr std::array record_fields{BULKKOT_EMISSION_FIELDS(BULKKOT_DESCRIBE_FIELD)};
#undef BULKKOT_DESCRIBE_FIELD

static_assert(std::ranges::all_of(record_fields,
                                  [](const RecordField& field) { return field.offset % field.size == 0; }),
              "std430 aligns each member to its size");
/// The CPU-only members at the end of a record, in units of vec4.
constexpr std::size_t padding_vector_count =
    (sizeof(EmissionRecord) - record_fields.back().offset - record_fields.back().size) / 16;

}  // namespace

// Adjacent fields share an attribute if they have the same scalar type and are in the same 16 bytes.
std::vector<gl::Attribute> get_emission_attributes() {
    std::vector<gl::Attribute> attributes;
    for (const RecordField& field : record_fields) {
        const auto type =
            field.glsl_type.ends_with("int") ? gl::AttributeType::ints : gl::AttributeType::floats;
        if (field.offset % 16 == 0 || attributes.back().type != type)
            attributes.push_back({type, 0, field.offset});
        attributes.back().count += static_cast<int>(field.size / 4);
    }
    return attributes;
}

std::string format_emission_struct() {
    std::string source = "struct Emission {\n";
    for (const RecordField& field : record_fields)
        source += std::format("    {} {};\n", field.glsl_type, field.name);
    for (std::size_t i = 0; i < padding_vector_count; ++i) source += std::format("    vec4 padding_{};\n", i);
    return source + "};\n";
}

std::string format_emission_attributes() {
    std::string declarations;
    std::string arguments;
    for (std::size_t location = 0; const auto& [type, count, offset] : get_emission_attributes()) {
        declarations += std::format("layout(location = {0}) in {1} a_emission_{0};\n", location,
                                    type == gl::AttributeType::ints ? "ivec4" : "vec4");
        for (const RecordField& field : record_fields) {
            if (field.offset < offset || field.offset >= offset + 4 * static_cast<std::size_t>(count))
                continue;
            arguments += std::format(
                "{}{}(a_emission_{}.{})", arguments.empty() ? "" : ", ", field.glsl_type, location,
                std::string_view("xyzw").substr((field.offset - offset) / 4, field.size / 4));
        }
        ++location;
    }
    for (std::size_t i = 0; i < padding_vector_count; ++i) arguments += ", vec4(0.0)";
    return std::format("{}Emission get_instance_emission() {{ return Emission({}); }}\n", declarations,
                       arguments);
}

}  // namespace bulkkot
