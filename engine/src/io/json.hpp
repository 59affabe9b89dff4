#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace bulkkot {

inline constexpr int max_json_depth = 64;

/// Called for each key and each start of an object or array. The root's keys have `depth` 1.
using JsonPrescanCallback =
    std::function<void(int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key)>;

/// Scans `text` before building the document, so that `prescan` can reject it cheaply. Throws Error if the
/// nesting exceeds `max_json_depth`, and nlohmann's exception on a syntax error.
nlohmann::json parse_json(std::string_view text, const JsonPrescanCallback& prescan);

/// Returns the exception's message as one short line.
std::string format_json_error(const nlohmann::json::exception& error);

}  // namespace bulkkot
