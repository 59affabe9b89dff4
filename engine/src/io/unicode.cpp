#include "bulkkot/io/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {
namespace {

icu::UnicodeString from_utf8(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string to_utf8(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

/// ICU's cp949 is IBM's, which lacks most of the syllables that Windows adds to EUC-KR.
std::string get_icu_encoding_name(std::string_view encoding) {
    const std::string name = to_lower(encoding);
    const auto matches = [&](const char* other) { return ucnv_compareNames(name.c_str(), other) == 0; };
    return matches("cp949") || matches("euc-kr") || matches("uhc") ? "windows-949" : name;
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view encoding) {
    const auto length = static_cast<std::int32_t>(bytes.size());
    std::int32_t bom_length = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* bom_encoding = ucnv_detectUnicodeSignature(
        bytes.data(), static_cast<std::int32_t>(bytes.size()), &bom_length, &status);
    const icu::LocalUConverterPointer converter(
        ucnv_open(bom_encoding != nullptr ? bom_encoding : get_icu_encoding_name(encoding).c_str(), &status));
    if (converter.isNull() != 0)
        throw Error(std::format("there is no encoding '{}'. Give one such as cp949, cp1252 or shift_jis.",
                                to_printable(encoding)));
    // Some converters substitute U+001A for an invalid byte.
    return to_utf8(
        icu::UnicodeString(bytes.data() + bom_length, length - bom_length, converter.getAlias(), status)
            .findAndReplace(u'\x1A', u'\uFFFD'));
}

std::string normalize_text(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::u32string normalized;
    for (const char32_t code_point :
         decode_utf8(to_utf8(icu::Normalizer2::getNFCInstance(status)->normalize(from_utf8(text), status)))) {
        const auto code = static_cast<UChar32>(code_point);
        const bool is_space = u_isUWhiteSpace(code) != 0 || u_charType(code) == U_CONTROL_CHAR;
        // Pasted text often contains zero-width spaces.
        if (code_point == U'\u200B' || code_point == U'\uFEFF' ||
            (is_space && (normalized.empty() || normalized.back() == ' ')))
            continue;
        normalized += is_space ? U' ' : code_point;
    }
    return std::string(trim(encode_utf8(normalized)));
}

std::string fold_case(std::string_view text) {
    return to_utf8(from_utf8(normalize_text(text)).foldCase());
}

std::u32string decode_utf8(std::string_view text) {
    const icu::UnicodeString units = from_utf8(text);
    std::u32string points;
    for (std::int32_t index = 0; index < units.length(); index = units.moveIndex32(index, 1))
        points += static_cast<char32_t>(units.char32At(index));
    return points;
}

std::string encode_utf8(std::u32string_view code_points) {
    icu::UnicodeString units;
    for (const char32_t point : code_points) units.append(static_cast<UChar32>(point));
    return to_utf8(units);
}

}  // namespace bulkkot
