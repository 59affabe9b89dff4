#include "game/ladder/draw_file.hpp"

#include <format>

#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"

namespace game {
namespace {

using bulkkot::Error;
using bulkkot::TomlNode;

constexpr int draw_format_version = 1;
constexpr std::size_t max_draw_bytes = std::size_t{4} << 20U;

std::string format_toml_array(const Names& names) {
    std::string text = "[\n";
    for (const std::string& name : names) text += std::format("    {},\n", bulkkot::format_toml_string(name));
    return text + ']';
}

/// Reads the keys of a saved draw, and prefixes any Error with the file name and line.
class DrawFileReader {
public:
    explicit DrawFileReader(const std::filesystem::path& file)
        : file_name_(file.string()),
          root_(bulkkot::parse_toml(bulkkot::read_file(file, max_draw_bytes), file_name_,
                                    draw_format_version)) {}

    auto read_key(std::string_view key, const auto& read) const {
        const TomlNode* node = root_.find(key);
        if (node == nullptr)
            throw Error(std::format("{}: the key '{}' is missing, so this is not a complete saved draw.",
                                    file_name_, key));
        return bulkkot::with_line_context(file_name_, node->line, [&] { return read(*node); });
    }

    [[nodiscard]] static const std::vector<TomlNode>& get_items(const TomlNode& list) {
        if (list.kind != TomlNode::Kind::array) list.throw_type_error("a list");
        return list.children;
    }

    [[nodiscard]] Names read_names(std::string_view key) const {
        return read_key(key, [](const TomlNode& list) {
            Names entries;
            for (const TomlNode& item : get_items(list))
                entries.push_back(normalize_entry(item.get_string()));
            return entries;
        });
    }

private:
    std::string file_name_;
    TomlNode root_;
};

void restore_revealed_players(LadderDraw& draw, const TomlNode& list) {
    const auto last_column = static_cast<double>(draw.get_player_count() - 1);
    for (const TomlNode& pair : DrawFileReader::get_items(list)) {
        const auto read_column = [&](std::size_t index) {
            const auto number =
                DrawFileReader::get_items(pair).size() == 2
                    ? bulkkot::parse_in_range<std::size_t>(pair.children[index].literal, 0, last_column)
                    : std::nullopt;
            if (!number)
                pair.throw_type_error(
                    std::format("pairs of columns from 0 to {}", bulkkot::format_number(last_column)));
            return *number;
        };
        if (draw.get_end_column(read_column(0)) != read_column(1)) {
            throw Error(
                std::format("the seed takes {} to column {}, not {}, so the file has been modified. Use the "
                            "original file.",
                            draw.get_roster().players[read_column(0)], draw.get_end_column(read_column(0)),
                            read_column(1)));
        }
        draw.mark_arrived(read_column(0));
    }
}

}  // namespace

void save_draw(const LadderDraw& draw, const std::filesystem::path& file) {
    bulkkot::check_file_is_not_newer(file, draw_format_version);
    std::vector<std::string> revealed;
    for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
        if (draw.is_revealed(player))
            revealed.push_back(std::format("[{}, {}]", player, draw.get_end_column(player)));
    }
    std::string text = std::format("version = {}\nplayers = {}\nresults = {}\n", draw_format_version,
                                   format_toml_array(draw.get_roster().players),
                                   format_toml_array(draw.get_roster().results));
    if (draw.has_started()) {
        text += std::format(
            "seed = {}\n# The columns at which each revealed player starts and arrives.\nrevealed = [{}]\n",
            bulkkot::format_toml_string(draw.get_seed()), bulkkot::join(revealed, ", "));
    }
    bulkkot::write_file(file, text + std::format("started = {}\n", draw.has_started()));
}

LadderDraw load_draw(const std::filesystem::path& file) {
    const DrawFileReader reader(file);
    const Names players = reader.read_names("players");
    const Names results = reader.read_names("results");
    Roster roster = reader.read_key("players", [&](const TomlNode&) { return Roster(players, results); });
    if (!reader.read_key("started", [](const TomlNode& started) { return started.get_bool(); }))
        return {std::move(roster), bulkkot::generate_seed()};
    LadderDraw draw(std::move(roster),
                    reader.read_key("seed", [](const TomlNode& seed) { return seed.get_string(); }));
    draw.start();
    reader.read_key("revealed", [&](const TomlNode& list) { restore_revealed_players(draw, list); });
    return draw;
}

}  // namespace game
