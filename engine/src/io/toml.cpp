#include "bulkkot/io/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <format>
#include <set>
#include <sstream>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "io/toml_scanner.hpp"

namespace bulkkot {
namespace {

using Kind = TomlNode::Kind;

constexpr int max_depth = 8;
/// Bounds memory use, since each array item stores a copy of its key.
constexpr std::size_t max_key_bytes = 200;
constexpr std::size_t max_toml_file_bytes = std::size_t{8} << 20U;

/// Converts a toml++ tree to TomlNode, and attaches the comments that toml++ discards.
class TreeConverter {
public:
    TreeConverter(std::string_view text, std::string_view name) : name_(name), lines_(text, name) {}

    // NOLINTNEXTLINE(misc-no-recursion): max_depth bounds it.
    TomlNode convert(const toml::node& from, const std::string& key, int depth) {
        TomlNode node{.key = key, .line = std::max(static_cast<int>(from.source().begin.line), 1)};
        if (depth > max_depth)
            throw Error(std::format("{}:{}: this is nested too deeply. Simplify it.", name_, node.line));
        if (const toml::table* table = from.as_table()) {
            std::set<std::string> seen;
            for (const auto& [inner_key, inner] : *table) {
                TomlNode& child = node.children.emplace_back(
                    convert(inner, to_lower(inner_key.str().substr(0, max_key_bytes)), depth + 1));
                if (!seen.insert(child.key).second)
                    throw Error(
                        std::format("{}:{}: {} is given twice. Remove one.", name_, child.line, child.key));
                if (!inner.is_array_of_tables()) child.comments = take_comments(inner);
            }
            std::ranges::stable_sort(node.children, {}, &TomlNode::line);
        } else if (const toml::array* list = from.as_array()) {
            node.kind = Kind::array;
            for (const toml::node& item : *list) {
                TomlNode& child = node.children.emplace_back(convert(item, key, depth + 1));
                if (item.is_table()) child.comments = take_comments(item);
            }
        } else {
            convert_scalar(from, node);
        }
        return node;
    }

    std::string take_closing_comments() { return lines_.take_closing_comments(); }

private:
    static void convert_scalar(const toml::node& from, TomlNode& node) {
        node.kind = from.is_number() ? Kind::number : Kind::date;
        if (const auto* number = from.as_integer()) node.literal = std::format("{}", number->get());
        if (const auto* number = from.as_floating_point()) node.literal = format_number(number->get());
        if (const auto* text = from.as_string())
            std::tie(node.kind, node.literal) = std::pair(Kind::string, text->get());
        if (const auto* flag = from.as_boolean()) {
            node.kind = Kind::boolean;
            node.literal = flag->get() ? "true" : "false";
        }
    }

    std::string take_comments(const toml::node& node) {
        const std::size_t first = std::max<std::size_t>(node.source().begin.line, 1) - 1;
        return lines_.take_comments(first, node.is_array() ? node.source().end.line : first + 1);
    }

    std::string_view name_;
    TomlScanner lines_;
};

/// Parses `text`, keeping its `version` key.
TomlNode parse_tree(std::string_view text, std::string_view name) try {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    TreeConverter converter(text, name);
    TomlNode file = converter.convert(toml::parse(text), "", 0);
    file.closing_comments = converter.take_closing_comments();
    return file;
} catch (const toml::parse_error& error) {
    const bool is_escape =
        error.description().contains("escape sequence") || error.description().contains("unicode scalar");
    throw Error(std::format("{}:{}: this is not valid TOML ({}). {}", name, error.source().begin.line,
                            to_printable(error.description()),
                            is_escape ? backslash_hint : "Correct that line, and save the file as UTF-8."));
}

void check_version(const TomlNode& node, int supported_version) {
    const std::optional<double> version = parse_number(node.literal);
    if (version > supported_version) {
        throw Error(
            std::format("this file is version {}, and this program reads version {}. Use a newer release.",
                        node.literal, supported_version));
    }
    if (version != supported_version)
        throw Error(std::format("'{}' is not a version. Write version = {}.", to_printable(node.literal),
                                supported_version));
}

}  // namespace

void TomlNode::throw_type_error(std::string_view expected) const {
    std::string found = kind == Kind::string ? std::format("the text '{}'", to_printable(literal)) : literal;
    if (kind == Kind::table) found = "a table";
    if (kind == Kind::date) found = "a date or a time of day";
    if (kind == Kind::array) found = std::format("a list of {}", children.size());
    throw Error(std::format("{} cannot be {}. Give {}.", key, found, expected));
}

const std::string& TomlNode::get_string() const {
    if (kind != Kind::string) throw_type_error("text in quotes");
    return literal;
}

bool TomlNode::get_bool() const {
    if (kind != Kind::boolean) throw_type_error("true or false");
    return literal == "true";
}

double TomlNode::get_number() const {
    const std::optional<double> number = parse_number(literal);
    if (kind != Kind::number) throw_type_error("a number");
    if (!number) throw_type_error("a finite number");
    return *number;
}

std::vector<TomlNode> TomlNode::get_tables() const {
    if (kind == Kind::table) return {*this};
    const auto is_table = [](const TomlNode& item) { return item.kind == Kind::table; };
    if (kind != Kind::array || !std::ranges::all_of(children, is_table))
        throw_type_error(std::format("tables, each under a line [[{}]]", key));
    return children;
}

const TomlNode* TomlNode::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &TomlNode::key);
    return kind != Kind::table || found == children.end() ? nullptr : &*found;
}

TomlNode parse_toml(std::string_view text, std::string_view name, int version) {
    TomlNode file = parse_tree(text, name);
    // Check the version first, since a newer version explains any unknown key.
    if (const TomlNode* version_node = file.find("version")) {
        with_line_context(name, version_node->line, [&] { check_version(*version_node, version); });
        file.comments = version_node->comments;
    }
    std::erase_if(file.children, [](const TomlNode& node) { return node.key == "version"; });
    return file;
}

void check_file_is_not_newer(const std::filesystem::path& file, int version) {
    TomlNode stored;
    try {
        stored = parse_tree(read_file(file, max_toml_file_bytes), file.string());
    } catch (const Error&) {
        return;
    }
    const TomlNode* version_node = stored.find("version");
    if (version_node != nullptr && parse_number(version_node->literal) > version)
        throw Error(std::format(
            "{}: not saved, because this file is version {}, from a newer release. Choose another name.",
            file.string(), version_node->literal));
}

std::string format_toml_key(const std::string& name) {
    const bool is_bare =
        to_lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return is_bare ? name : format_toml_string(name);
}

std::string format_toml_string(const std::string& text) {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    // TOML strings must be Unicode, and toml++ silently alters invalid UTF-8.
    if (toml::parse("text = " + quoted.str())["text"] != text)
        throw Error(std::format("Not saved, because the name {} is not UTF-8. Rename it.", text));
    return quoted.str();
}

}  // namespace bulkkot
