#include <gmock/gmock.h>

#include <set>

#include "bulkkot/core/random.hpp"
#include "bulkkot/io/unicode.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "game/game.hpp"
#include "game/ladder/draw_export.hpp"
#include "game/ladder/draw_file.hpp"
#include "io/settings.hpp"
#include "runtime/scene_manager.hpp"
#include "tests/stress/property_values.hpp"
#include "tests/support/property.hpp"
#include "tests/support/temporary_directory.hpp"

namespace test {
namespace {

using namespace std::chrono_literals;

std::string generate_text() {
    constexpr std::u32string_view alphabet = U"aZ9 \"'\\#*=,;[]%불꽃é🎆";
    std::u32string text = U"x";
    for (int length = generate_int(0, 8); length > 0; --length)
        text += alphabet[static_cast<std::size_t>(generate_int(0, alphabet.size() - 1))];
    return bulkkot::normalize_text(bulkkot::encode_utf8(text));
}

double generate_number(double min, double max) {
    return min + (max - min) * std::pow(generate_int(0, 1'000'000) / 1e6, 5);
}

TEST(Property, EffectsRoundTrip) {
    EXPECT_TRUE(check_property([] {
        bulkkot::Effect effect{{{.name = generate_text(), .text = generate_text()}},
                               static_cast<float>(generate_number(0, 4))};
        for (const bulkkot::EmitterProperty& property : bulkkot::get_emitter_properties()) {
            const std::vector<double> options = get_limit_values(property);
            if (options.empty() || generate_int(0, 2) > 0) continue;
            bulkkot::Effect changed = effect;
            fill_property(property, changed.emitters[0], [&] {
                return generate_number(options.front(), options.back() + (property.info.max == 0 ? 0.99 : 0));
            });
            if (get_exception_message([&] { validate(changed); }) == get_exception_message([] {}))
                effect = changed;
        }
        RC_ASSERT(bulkkot::parse_effect(serialize_effect(effect, {}), "saved", {}) == effect);
    }));
}

TEST(Property, SettingsRoundTrip) {
    const TemporaryDirectory directory;
    bulkkot::Game game = game::create_game();
    EXPECT_TRUE(check_property([&] {
        for (bulkkot::Parameter& parameter : game.parameters) {
            const double number = generate_number(parameter.info.min, parameter.info.max);
            if (std::holds_alternative<float>(parameter.value)) parameter.value = static_cast<float>(number);
            if (std::holds_alternative<int>(parameter.value)) parameter.value = static_cast<int>(number);
            if (!std::holds_alternative<std::string>(parameter.value) || !parameter.info.choices.empty())
                continue;
            parameter.assign(generate_text());
        }
        game.parameters.at("wander.sheet").assign(generate_text(), directory.get_path());
        const bulkkot::Parameters::Snapshot saved = game.parameters.create_snapshot();
        save_settings(game.parameters, directory / "settings.toml");
        game.parameters.reset();
        load_settings(game.parameters, directory / "settings.toml");
        RC_ASSERT(game.parameters.create_snapshot() == saved);
    }));
}

TEST(Property, DrawsArePermutationsAndRoundTrip) {
    const TemporaryDirectory directory;
    EXPECT_TRUE(check_property([&] {
        game::Names players(static_cast<std::size_t>(generate_int(2, 30)));
        std::ranges::generate(players, generate_text);
        game::LadderDraw draw({players, {generate_text()}}, generate_text());
        std::set<std::size_t> end_columns;
        for (std::size_t player = 0; player < draw.get_player_count(); ++player) {
            end_columns.insert(draw.get_end_column(player));
            if (player == 0 || generate_int(0, 1) == 0) draw.mark_arrived(player);
        }
        RC_ASSERT(end_columns.size() == draw.get_player_count() &&
                  *end_columns.rbegin() == draw.get_player_count() - 1);
        save_draw(draw, directory / "a.ladder");
        const game::LadderDraw reloaded = game::load_draw(directory / "a.ladder");
        RC_ASSERT(format_draw_json(reloaded) == format_draw_json(draw));
        for (std::size_t player = 0; player < draw.get_player_count(); ++player)
            RC_ASSERT(reloaded.is_revealed(player) == draw.is_revealed(player));
    }));
}

/// Returns the position of every quad and every emission record in `list`.
std::vector<float> collect_positions(const bulkkot::CommandList& list) {
    std::vector<float> positions;
    for (const bulkkot::DrawCommand& command : list.commands) {
        if (const auto* quads = std::get_if<bulkkot::QuadGeometry>(&command.geometry)) {
            for (const bulkkot::Quad& quad : quads->quads)
                positions.insert(positions.end(), {quad.origin.x, quad.origin.y, quad.x_axis.x});
            continue;
        }
        for (const bulkkot::TexturedParticleBatch& batch :
             std::get<bulkkot::ParticleGeometry>(command.geometry).batches) {
            for (const bulkkot::EmissionRecord& record : batch.records)
                positions.insert(positions.end(), {record.origin.x, record.origin.y, record.age});
        }
    }
    return positions;
}

TEST(Property, SceneStateIsIndependentOfFrameDurations) {
    bulkkot::Game game = game::create_game();
    game.parameters.set("wander.count=20");
    bulkkot::SceneManager scenes(game, {.size = {480, 360}}, false);
    bulkkot::Random random("frames");
    for (std::size_t run = 0; run < 16; ++run) {
        scenes.activate(run % game.scenes.size());
        scenes.restart(std::to_string(run));
        for (int frame = 0; frame < 40; ++frame) {
            scenes.get_loop().advance(bulkkot::from_seconds(0.25 * std::pow(random.uniform(), 4)));
            if (random.chance(0.2F)) static_cast<void>(scenes.draw());
        }
        const std::vector<float> expected = collect_positions(scenes.draw());
        const bulkkot::Duration end = scenes.get_loop().get_time();
        scenes.restart(scenes.get_seed());
        scenes.get_loop().advance(end);
        EXPECT_GT(expected.size(), 30U);
        EXPECT_TRUE(collect_positions(scenes.draw()) == expected) << scenes.get_entry().name;
    }
}

}  // namespace
}  // namespace test
