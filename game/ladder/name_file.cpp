#include "game/ladder/name_file.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <fstream>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"
#include "game/ladder/ladder.hpp"

namespace game {
namespace {

constexpr std::size_t max_list_bytes = std::size_t{4} << 20U;

bool has_workbook_extension(const std::filesystem::path& path) {
    constexpr auto extensions =
        std::to_array<std::string_view>({".xlsx", ".xlsm", ".xls", ".ods", ".numbers"});
    return std::ranges::contains(extensions, bulkkot::get_extension(path));
}

/// Some packers write JSON, XML or libGDX atlases as .txt.
bool has_atlas_signature(const std::filesystem::path& path) {
    if (std::error_code ignored_error; !is_regular_file(path, ignored_error)) return false;
    std::string prefix(1024, '\0');
    std::ifstream(path, std::ios::binary).read(prefix.data(), std::ssize(prefix));
    const std::string text = bulkkot::decode_text(prefix);
    return bulkkot::trim(text).find_first_of("{<") == 0 || text.contains("xy:") || text.contains("bounds:");
}

std::string decode_name_file(std::string_view bytes, const std::string& encoding) {
    // The signatures of ZIP and of Microsoft's compound files.
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw bulkkot::Error(
            "the file is a spreadsheet workbook, not text. Save the sheet as \"CSV UTF-8\", or copy its "
            "cells and paste them into the Names box.");
    std::string text = bulkkot::decode_text(bytes, encoding);
    if (has_decoding_errors(text)) {
        throw bulkkot::Error(
            std::format("the file is not {} text. Specify its encoding, as in --encoding cp949 for Korean "
                        "Windows, or save it as UTF-8.",
                        encoding == "utf-8" ? "UTF-8" : bulkkot::to_printable(encoding)));
    }
    // Many encodings accept any bytes, but their text is rarely valid UTF-8 unless it is very short.
    const std::string as_utf8 = bulkkot::decode_text(bytes);
    if (as_utf8 != text && !has_decoding_errors(as_utf8) &&
        as_utf8.size() - bulkkot::decode_utf8(as_utf8).size() >= 4)
        throw bulkkot::Error(std::format("the file is UTF-8, not {}. Omit --encoding.", encoding));
    return text;
}

}  // namespace

bool is_name_file(const std::filesystem::path& path) {
    const std::string extension = bulkkot::get_extension(path);
    if (extension == ".txt")
        return bulkkot::get_extension(path.stem()) != ".atlas" && !has_atlas_signature(path);
    return extension == ".csv" || extension == ".tsv" || has_workbook_extension(path);
}

NameList load_names(const NameFile& file) {
    const std::string bytes = bulkkot::read_file(file.path, max_list_bytes);
    return bulkkot::with_error_context(file.path.string(), [&] {
        NameList list = parse_name_table(decode_name_file(bytes, file.encoding), file.column);
        if (std::ssize(list.names) < min_player_count)
            throw bulkkot::Error(std::format("the file has {}, but a ladder needs at least {}. Add names.",
                                             list.names.empty() ? "no names" : "one name", min_player_count));
        return list;
    });
}

}  // namespace game
