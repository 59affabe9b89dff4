#include "sprite/formats/foreign_effect.hpp"

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {

void reject_foreign_effect(std::string_view text) {
    const bool is_pixi = trim(text).starts_with('{') && text.contains(R"("lifetime")") &&
                         text.contains(R"("frequency")") && !text.contains(R"("frames")");
    const bool is_libgdx = text.contains("\n- Duration -") && text.contains("\nlowMin:");
    if (!is_pixi && !is_libgdx) return;
    throw Error(
        std::format("this is a {} particle effect, a format that Bulkkot does not read. Give a .toml, .pex "
                    "or .plist effect.",
                    is_pixi ? "Pixi" : "libGDX"));
}

}  // namespace bulkkot
