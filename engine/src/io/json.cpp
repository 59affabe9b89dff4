#include "io/json.hpp"

#include <format>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"

namespace bulkkot {

nlohmann::json parse_json(std::string_view text, const JsonPrescanCallback& prescan) {
    using Json = nlohmann::json;
    const auto visit_event = [&](int depth, Json::parse_event_t event, const Json& key) {
        if (depth > max_json_depth)
            throw Error(std::format("it is nested more than {} deep. Check the file.", max_json_depth));
        prescan(depth, event, key);
        // Discard the value: with a callback, nlohmann's parser takes quadratic time in the number of members
        // kept.
        return false;
    };
    const Json discarded = Json::parse(text, visit_event, true, true);
    return Json::parse(text, nullptr, true, true);
}

std::string format_json_error(const nlohmann::json::exception& error) {
    const std::string_view text = error.what();
    return truncate_utf8(to_printable(text.substr(text.find(']') + 2, 1000)), 160);
}

}  // namespace bulkkot
