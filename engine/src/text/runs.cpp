#include "text/runs.hpp"

#include <unicode/normalizer2.h>
#include <unicode/ubidi.h>
#include <unicode/uscript.h>

#include <algorithm>

namespace bulkkot {
namespace {

bool has_property(char32_t code_point, UProperty property) {
    return u_hasBinaryProperty(static_cast<UChar32>(code_point), property) != 0;
}

/// Spaces, digits and punctuation inherit the preceding script.
void split_by_script(const icu::UnicodeString& text, bool right_to_left, std::vector<TextRun>& runs) {
    constexpr UScriptCode emoji = USCRIPT_SYMBOLS_EMOJI;
    constexpr UChar32 emoji_selector = 0xFE0F;
    const std::ptrdiff_t first = std::ssize(runs);
    UScriptCode current = USCRIPT_INVALID_CODE;
    for (std::int32_t offset = 0; offset < text.length(); offset = text.moveIndex32(offset, 1)) {
        const auto code_point = static_cast<char32_t>(text.char32At(offset));
        UErrorCode status = U_ZERO_ERROR;
        UScriptCode script = uscript_getScript(text.char32At(offset), &status);
        if (has_property(code_point, UCHAR_EMOJI_PRESENTATION) ||
            text.char32At(text.moveIndex32(offset, 1)) == emoji_selector)
            script = emoji;
        if (offset > 0 && (is_combining(code_point) || (script == USCRIPT_COMMON && current != emoji)))
            script = current;
        if (script != current && (current != USCRIPT_COMMON || script == emoji))
            runs.push_back({{}, right_to_left, script == emoji});
        current = script;
        runs.back().text += code_point;
    }
    if (right_to_left) std::reverse(runs.begin() + first, runs.end());
}

}  // namespace

std::vector<TextRun> split_into_runs(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString line = icu::Normalizer2::getNFCInstance(status)->normalize(
        icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())}), status);
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    ubidi_setPara(bidi.getAlias(), line.getBuffer(), line.length(), UBIDI_DEFAULT_LTR, nullptr, &status);
    std::vector<TextRun> runs;
    for (std::int32_t i = 0; i < ubidi_countRuns(bidi.getAlias(), &status); ++i) {
        std::int32_t start = 0;
        std::int32_t length = 0;
        const bool right_to_left = ubidi_getVisualRun(bidi.getAlias(), i, &start, &length) == UBIDI_RTL;
        split_by_script(line.tempSubString(start, length), right_to_left, runs);
    }
    return runs;
}

bool needs_shaping(char32_t code_point) {
    const auto code = static_cast<UChar32>(code_point);
    const UCharDirection direction = u_charDirection(code);
    return is_combining(code_point) || direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC ||
           ublock_getCode(code) == UBLOCK_HANGUL_JAMO;
}

bool is_combining(char32_t code_point) {
    return (U_GET_GC_MASK(static_cast<UChar32>(code_point)) & U_GC_M_MASK) != 0 ||
           has_property(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

}  // namespace bulkkot
