#include "runtime/replay.hpp"

#include <format>
#include <utility>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/unicode.hpp"
#include "bulkkot/runtime/game.hpp"
#include "io/json.hpp"

namespace bulkkot {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;
constexpr std::size_t max_file_bytes = std::size_t{128} << 20U;
constexpr float max_coordinate = 1e6;

Replay::Settings get_settings(const Parameters& parameters) {
    Replay::Settings settings;
    for (const Parameter& parameter : parameters)
        settings[parameter.get_key()] = format_value(parameter.value);
    return settings;
}

Json encode_json(glm::vec2 point) {
    return Json::array({point.x, point.y});
}

Json encode_json(const Replay::Event& event, glm::vec2 previous_size) {
    Json json{{"tick", event.tick}};
    if (event.input.pointer) json["pointer"] = encode_json(*event.input.pointer);
    if (event.input.held) json["held"] = true;
    for (const glm::vec2 click : event.input.clicks) json["clicks"].push_back(encode_json(click));
    for (const glm::vec2 release : event.input.releases) json["releases"].push_back(encode_json(release));
    if (event.input.scroll != 0) json["scroll"] = event.input.scroll;
    if (!event.input.keys.empty()) json["keys"] = event.input.keys;
    if (!event.input.presses.empty()) json["presses"] = event.input.presses;
    if (const Sticks& sticks = event.input.sticks; sticks != Sticks{})
        json["sticks"] = {encode_json(sticks.left), encode_json(sticks.right), encode_json(sticks.triggers)};
    if (event.size != previous_size) json["size"] = encode_json(event.size);
    if (!event.settings.empty()) json["settings"] = event.settings;
    if (event.setup) json["setup"] = *event.setup;
    return json;
}

double parse_bounded_number(const Json& json, double min, double max) {
    const auto number = json.get<double>();
    if (number < min || number > max)
        throw Error(std::format("the value {} is outside the range {} to {}. Record it again.",
                                format_number(number), format_number(min), format_number(max)));
    return number;
}

glm::vec2 parse_point(const Json& json, float min = -max_coordinate, float max = max_coordinate) {
    return {parse_bounded_number(json.at(0), min, max), parse_bounded_number(json.at(1), min, max)};
}

glm::vec2 parse_scene_size(const Json& json) {
    return parse_point(json, 0.1F, 4 * PlayOptions::max_side);
}

std::int64_t parse_tick(const Json& json, std::int64_t minimum) {
    return std::llround(parse_bounded_number(json, static_cast<double>(minimum), 1e10));
}

Input parse_input(const Json& event) {
    const auto parse_list = [&](const char* key, const auto& parse_item) {
        std::vector<decltype(parse_item(event))> items;
        if (event.contains(key)) {
            for (const Json& item : event.at(key)) items.push_back(parse_item(item));
        }
        return items;
    };
    const auto parse_position = [](const Json& json) { return parse_point(json); };
    const auto parse_key = [](const Json& json) {
        return static_cast<Key>(std::lround(parse_bounded_number(json, 0, 511)));
    };
    Input input{.clicks = parse_list("clicks", parse_position),
                .held = event.value("held", false),
                .releases = parse_list("releases", parse_position),
                .keys = parse_list("keys", parse_key),
                .presses = parse_list("presses", parse_key)};
    if (event.contains("pointer")) input.pointer = parse_point(event.at("pointer"));
    if (event.contains("scroll"))
        input.scroll =
            static_cast<float>(parse_bounded_number(event.at("scroll"), -max_coordinate, max_coordinate));
    if (event.contains("sticks")) {
        const auto parse_axes = [&](std::size_t pair) {
            return parse_point(event.at("sticks").at(pair), -1, 1);
        };
        input.sticks = {parse_axes(0), parse_axes(1), parse_axes(2)};
    }
    return input;
}

Replay::Event parse_event(const Json& json, const Replay::Event& previous) {
    Replay::Event event{parse_tick(json.at("tick"), previous.tick + 1), parse_input(json), previous.size};
    if (json.contains("size")) event.size = parse_scene_size(json.at("size"));
    if (json.contains("settings")) event.settings = json.at("settings").get<Replay::Settings>();
    if (json.contains("setup")) event.setup = json.at("setup").get<std::string>();
    return event;
}

Replay parse_replay(std::string_view text) try {
    std::size_t events = 0;
    const Json json = parse_json(text, [&](int depth, Json::parse_event_t event, const Json&) {
        if (depth == 2 && event == Json::parse_event_t::object_start && ++events > Replay::max_events)
            throw Error(std::format("the event count exceeds the limit of {}. Record a shorter replay.",
                                    format_thousands(Replay::max_events)));
    });
    if (const auto version = json.at("version").get<double>(); version > format_version)
        throw Error(std::format(
            "the file has format version {}, and this program reads up to {}. Use a newer program.",
            format_number(version), format_version));
    Replay replay{json.at("scene").get<std::string>(),
                  json.at("seed").get<std::string>(),
                  parse_scene_size(json.at("size")),
                  json.at("settings").get<Replay::Settings>(),
                  {},
                  parse_tick(json.at("ticks"), 0),
                  json.value("game", "")};
    const Replay::Event start{.tick = -1, .size = replay.size};
    for (const Json& event : json.at("events"))
        replay.events.push_back(parse_event(event, replay.events.empty() ? start : replay.events.back()));
    return replay;
} catch (const Json::exception& error) {
    throw Error(
        std::format("the replay is truncated or invalid ({}). Record it again.", format_json_error(error)));
}

}  // namespace

ReplayWriter::ReplayWriter(std::string game, std::string scene, std::string seed, glm::vec2 size,
                           const Parameters& parameters)
    : replay_{std::move(scene), std::move(seed), size, get_settings(parameters), {}, 0, std::move(game)},
      settings_(replay_.settings) {}

void ReplayWriter::record_settings(const Parameters& parameters) {
    for (const auto& [key, value] : get_settings(parameters)) {
        if (std::exchange(settings_[key], value) != value) next_.settings[key] = value;
    }
}

void ReplayWriter::record_setup(std::string setup) {
    if (setup != setup_) next_.setup = setup_ = std::move(setup);
}

void ReplayWriter::record_tick(const Input& input, glm::vec2 size) {
    if (replay_.events.size() == Replay::max_events) return;
    next_.tick = replay_.ticks++;
    const Replay::Event* last = replay_.events.empty() ? nullptr : &replay_.events.back();
    const bool is_unchanged = last != nullptr && input == last->input.get_held_state() &&
                              size == last->size && next_.settings.empty() && !next_.setup;
    if (is_unchanged) return;
    next_.input = input;
    next_.size = size;
    replay_.events.push_back(std::exchange(next_, {}));
}

void save_replay(const Replay& replay, const std::filesystem::path& file) {
    const auto serialize = [](const Json& json) {
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    std::string text = std::format(
        R"({{"version":{},"game":{},"scene":{},"seed":{},"size":{},"ticks":{},{}"settings":{},{}"events":[)",
        format_version, serialize(replay.game), serialize(replay.scene), serialize(replay.seed),
        serialize(encode_json(replay.size)), replay.ticks, '\n', serialize(replay.settings), '\n');
    for (glm::vec2 size = replay.size; const Replay::Event& event : replay.events)
        text += std::format("{}\n{}", &event == replay.events.data() ? "" : ",",
                            serialize(encode_json(event, std::exchange(size, event.size))));
    write_file(file, text + "\n]}\n");
}

Replay load_replay(const std::filesystem::path& file) {
    const std::string text = decode_text(read_file(file, max_file_bytes));
    return with_error_context(file.string(), [&] { return parse_replay(text); });
}

}  // namespace bulkkot
