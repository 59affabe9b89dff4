#include "game/ladder/name_keywords.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "bulkkot/io/unicode.hpp"

namespace game {
namespace {

using Keywords = std::span<const std::string_view>;

constexpr auto name_keywords = std::to_array<std::string_view>(
    {"name", "fullname", "이름", "성명", "성함", "氏名", "名前", "姓名", "nom", "nombre", "nome", "naam"});
constexpr auto person_keywords = std::to_array<std::string_view>(
    {"applicant",  "attendee",   "author",    "candidate",  "child",   "children",    "competitor",
     "contact",    "contestant", "customer",  "employee",   "entrant", "entries",     "entry",
     "friend",     "guest",      "kid",       "learner",    "member",  "participant", "people",
     "person",     "player",     "pupil",     "registrant", "staff",   "student",     "teacher",
     "teammember", "user",       "volunteer", "teilnehmer", "schüler", "고객",        "구성원",
     "대상자",     "멤버",       "사람",      "사원",       "선수",    "수강생",      "신청자",
     "응모자",     "지원자",     "직원",      "참가자",     "참석자",  "참여자",      "팀원",
     "학생",       "회원"});
constexpr auto column_keywords = std::to_array<std::string_view>(
    {"attendance", "column1", "email",       "emailaddress", "handle", "id",       "list",
     "nick",       "phone",   "phonenumber", "roster",       "team",   "who",      "닉네임",
     "번호",       "별명",    "아이디",      "연락처",       "이메일", "전화번호", "학번"});
constexpr auto label_suffixes = std::to_array<std::string_view>(
    {"name", "names", " list", " roster", ":", "이름", "성명", "명단", "명렬표", "목록"});
constexpr auto total_keywords = std::to_array<std::string_view>(
    {"total",  "grandtotal", "subtotal", "sum",  "average", "count",  "headcount", "summe",
     "gesamt", "합계",       "총계",     "소계", "총합",    "총합계", "총원",      "총인원",
     "인원",   "평균",       "계",       "총",   "合計",    "合计"});

bool is_ascii_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Keeps the digits, and the letters outside parentheses.
std::string create_lookup_key(std::string_view folded_cell) {
    std::string key;
    bool is_in_parentheses = false;
    for (const char byte : folded_cell) {
        if (byte == '(' || byte == ')') is_in_parentheses = byte == '(';
        const bool is_letter = (byte >= 'a' && byte <= 'z') || static_cast<unsigned char>(byte) >= 0x80;
        if (is_ascii_digit(byte) || (is_letter && !is_in_parentheses)) key += byte;
    }
    return key;
}

std::string create_column_key(std::string_view heading) {
    std::string key = bulkkot::fold_case(heading);
    std::erase_if(key, [](char byte) { return byte == ' ' || byte == ':' || byte == '"'; });
    return key;
}

/// Also matches a plural in "s".
bool is_keyword(std::string_view key, Keywords keywords) {
    return std::ranges::contains(keywords, key) ||
           (key.ends_with('s') && std::ranges::contains(keywords, key.substr(0, key.size() - 1)));
}

/// Whether `key` is one of `prefixes` followed by one of `suffixes`.
bool is_compound(std::string_view key, Keywords prefixes, Keywords suffixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
        return key.starts_with(prefix) && is_keyword(key.substr(prefix.size()), suffixes);
    });
}

}  // namespace

HeadingKind classify_heading(std::string_view cell, std::string_view column) {
    if (!column.empty())
        return create_column_key(cell) == create_column_key(column) ? HeadingKind::name : HeadingKind::none;
    constexpr auto name_suffixes =
        std::to_array<std::string_view>({"name", "sname", "fullname", "이름", "성명", "명"});
    const std::string text = bulkkot::fold_case(cell);
    const std::string key = create_lookup_key(text);
    if (is_keyword(key, name_keywords)) return HeadingKind::name;
    if (key == "player" || key == "players") return HeadingKind::player;
    if (is_compound(key, person_keywords, name_suffixes)) return HeadingKind::qualified_name;
    const bool is_label =
        is_keyword(key, person_keywords) || is_keyword(key, column_keywords) ||
        is_compound(key, person_keywords, column_keywords) ||
        std::ranges::any_of(label_suffixes, [&](std::string_view suffix) { return text.ends_with(suffix); });
    return is_label ? HeadingKind::label : HeadingKind::none;
}

bool is_total_label(std::string_view cell) {
    constexpr auto count_units = std::to_array<std::string_view>({"count", "name", "명"});
    constexpr auto group_suffixes =
        std::to_array<std::string_view>({" total", " subtotal", " 합계", " 소계"});
    const std::string text = bulkkot::fold_case(cell);
    std::string key = create_lookup_key(text);
    std::erase_if(key, is_ascii_digit);
    return is_keyword(key, total_keywords) || is_compound(key, total_keywords, person_keywords) ||
           is_compound(key, total_keywords, count_units) ||
           std::ranges::any_of(group_suffixes,
                               [&](std::string_view suffix) { return text.ends_with(suffix); });
}

}  // namespace game
