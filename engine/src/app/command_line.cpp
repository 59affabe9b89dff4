#include "bulkkot/app/command_line.hpp"

#include <algorithm>

#include "bulkkot/io/files.hpp"

namespace bulkkot {

CommandOption create_flag(std::string name, std::string help, bool& target,
                          std::vector<std::string> excludes) {
    return {.name = std::move(name),
            .value_name = {},
            .help = std::move(help),
            .parse = [&target](const std::string&) { target = true; },
            .kind = CommandOption::Kind::flag,
            .excludes = std::move(excludes)};
}

CommandOption create_output_option(const std::string& name, std::string help,
                                   const std::function<void(const std::string&)>& store,
                                   const std::vector<std::string>& extensions, bool is_required) {
    const auto parse = [=](const std::string& text) {
        if (std::ranges::contains(extensions, get_extension(text))) return store(text);
        throw UsageError(std::format("{} cannot be '{}'. Give a name that ends in {}.", name, text,
                                     join(extensions, " or ")));
    };
    return {name, "OUT", std::move(help), parse, CommandOption::Kind::value, is_required};
}

std::optional<glm::ivec2> parse_dimensions(std::string_view text, int min, int max) {
    const std::size_t separator = text.find_first_of("xX");
    if (separator == std::string_view::npos) return {};
    const std::optional<int> width = parse_in_range<int>(text.substr(0, separator), min, max);
    const std::optional<int> height = parse_in_range<int>(text.substr(separator + 1), min, max);
    return width && height ? std::optional(glm::ivec2(*width, *height)) : std::nullopt;
}

}  // namespace bulkkot
