#include "text/system_fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <vector>

#include "bulkkot/core/error.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

using Pattern = UniqueHandle<FcPattern, FcPatternDestroy>;

Pattern create_pattern(FcConfig* config, FontWeight weight) {
    Pattern pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>("NanumSquareRound,sans-serif:scalable=true")));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT,
                        weight == FontWeight::bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    return pattern;
}

bool has_flag(const FcPattern* font, const char* name) {
    FcBool flag = FcFalse;
    FcPatternGetBool(font, name, 0, &flag);
    return flag != FcFalse;
}

}  // namespace

struct SystemFonts::List {
    UniqueHandle<FcConfig, FcConfigDestroy> config{FcInitLoadConfigAndFonts()};
    Pattern first;
    UniqueHandle<FcFontSet, FcFontSetDestroy> sorted;
    std::vector<const FcPattern*> usable;
};

SystemFonts::SystemFonts(FontWeight weight) : list_(std::make_unique<List>()) {
    FcResult result{};
    list_->first.reset(
        FcFontMatch(list_->config.get(), create_pattern(list_->config.get(), weight).get(), &result));
    if (list_->first) list_->usable.push_back(list_->first.get());
    // Fallbacks use the regular weight, which in most families matches Nanum's bold.
    list_->sorted.reset(FcFontSort(list_->config.get(),
                                   create_pattern(list_->config.get(), FontWeight::regular).get(), FcTrue,
                                   nullptr, &result));
    for (int i = 0; list_->sorted && i < list_->sorted->nfont; ++i) {
        const FcPattern* font = list_->sorted->fonts[i];
        if (has_flag(font, FC_OUTLINE) || has_flag(font, FC_COLOR)) list_->usable.push_back(font);
    }
    if (list_->usable.empty())
        throw Error("no font is installed. Install one, such as the package fonts-nanum.");
}

SystemFonts::SystemFonts(SystemFonts&& other) noexcept = default;
SystemFonts& SystemFonts::operator=(SystemFonts&& other) noexcept = default;
SystemFonts::~SystemFonts() = default;

FontFile SystemFonts::get_file(std::uint32_t font) const {
    FcChar8* path = nullptr;
    FontFile found;
    if (FcPatternGetString(list_->usable.at(font), FC_FILE, 0, &path) == FcResultMatch)
        found.path = reinterpret_cast<const char*>(path);
    FcPatternGetInteger(list_->usable.at(font), FC_INDEX, 0, &found.index);
    return found;
}

std::optional<std::uint32_t> SystemFonts::find_font(std::u32string_view text, bool requires_color) const {
    for (std::uint32_t font = 0; font < list_->usable.size(); ++font) {
        FcCharSet* characters = nullptr;
        FcPatternGetCharSet(list_->usable[font], FC_CHARSET, 0, &characters);
        const auto is_covered = [&](char32_t code_point) {
            return FcCharSetHasChar(characters, code_point) != FcFalse ||
                   u_hasBinaryProperty(static_cast<UChar32>(code_point),
                                       UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
        };
        if ((!requires_color || has_flag(list_->usable[font], FC_COLOR)) &&
            std::ranges::all_of(text, is_covered))
            return font;
    }
    return {};
}

}  // namespace bulkkot
