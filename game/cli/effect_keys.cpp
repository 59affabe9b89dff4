
#include <print>
#include <utility>

#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "game/cli/commands.hpp"

namespace game {

// The output is Markdown that is also readable in a terminal. docs/effect-keys.md is generated from it.
void run(const EffectKeysCommand& /*command*/) {
    std::print(
        "# Effect keys\n\nEach is a key under `[[emitter]]` in an effect file, a control in the editor and a "
        "member of\n"
        "`bulkkot::Emitter`. `bulkkot effect-keys` prints this list, with the defaults, from their "
        "declarations.\n");
    std::string_view group;
    for (const bulkkot::EmitterProperty& property : bulkkot::get_emitter_properties()) {
        if (std::exchange(group, property.group) != property.group) std::print("\n## {}\n\n", group);
        const std::string literal = format_toml_value(property.default_value);
        std::println(
            "{}{}", property.format_reference_entry(property.name + (literal.empty() ? "" : " = " + literal)),
            property.is_root_only ? " Root emitters only." : "");
    }
}

}  // namespace game
