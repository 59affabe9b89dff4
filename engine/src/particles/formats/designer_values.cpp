#include "particles/formats/designer_values.hpp"

#include <plist/plist.h>

#include <algorithm>
#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "io/xml.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

/// <gravity x="1"/> is a .plist's gravityx.
std::string get_plist_suffix(const std::string& attribute) {
    if (attribute == "name") return "filename";
    if (attribute == "data") return "imagedata";
    return attribute == "value" ? "" : attribute;
}

std::string convert_binary_plist(std::string_view bytes, const std::string& file_name) {
    plist_t root = nullptr;
    plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
    const UniqueHandle<void, plist_free> root_owner(root);
    char* text = nullptr;
    std::uint32_t length = 0;
    if (root != nullptr) plist_to_xml(root, &text, &length);
    const UniqueHandle<char, plist_to_xml_free> text_owner(text);
    if (text == nullptr)
        throw Error(
            std::format("{}: this binary property list is damaged. Export the effect again.", file_name));
    return {text, length};
}

}  // namespace

DesignerValues::DesignerValues(std::string_view bytes, std::string file_name)
    : file_name_(std::move(file_name)) {
    const bool is_binary = bytes.starts_with("bplist");
    const std::string converted = is_binary ? convert_binary_plist(bytes, file_name_) : "";
    if (is_binary) bytes = converted;
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    LineCounter lines(bytes, parsed.encoding);
    if (!parsed) {
        throw Error(
            std::format("{}:{}: this is not valid XML ({}). Correct that line, or export the effect again.",
                        file_name_, lines.advance_to_offset(parsed.offset), parsed.description()));
    }

    const pugi::xml_node root = document.document_element();
    is_plist_ = to_lower(root.name()) == "plist";
    for (const pugi::xml_node key : root.child("dict").children("key")) {
        const pugi::xml_node value = key.next_sibling();
        const std::string kind = value.name();
        const std::string text = kind == "true" ? "1" : value.text().get();
        values_[to_lower(trim(key.text().get()))] = {
            text, is_binary ? 1 : lines.advance_to_offset(value.offset_debug())};
    }
    for (const pugi::xml_node element : root.children()) {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string key = to_lower(element.name()) + get_plist_suffix(to_lower(attribute.name()));
            values_[key] = {attribute.value(), lines.advance_to_offset(element.offset_debug())};
        }
    }
}

bool DesignerValues::contains(std::string_view key) const {
    return values_.contains(to_lower(key));
}

std::string_view DesignerValues::get_text(std::string_view key) const {
    return contains(key) ? trim(values_.at(to_lower(key)).text) : "";
}

float DesignerValues::get_number(std::string_view key) const {
    if (get_text(key).empty()) return 0;
    const std::optional<float> number = parse_in_range<float>(get_text(key), -1e30, 1e30);
    if (!number) {
        throw Error(std::format("{}:{}: {} cannot be '{}'. Give a finite number, with a point for decimals.",
                                file_name_, get_line(key), key, to_printable(get_text(key).substr(0, 40))));
    }
    return *number;
}

int DesignerValues::get_line(std::string_view key) const {
    return contains(key) ? values_.at(to_lower(key)).line : 1;
}

}  // namespace bulkkot
