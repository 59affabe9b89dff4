#include "tests/fuzz/readers.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <stdexcept>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/animation.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/character/character_clips.hpp"
#include "game/fireworks/show.hpp"
#include "game/game.hpp"
#include "game/hide/best_score.hpp"
#include "game/ladder/draw_export.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/name_file.hpp"
#include "game/ladder/tuning.hpp"
#include "image/codecs/codecs.hpp"
#include "io/settings.hpp"
#include "runtime/replay.hpp"
#include "runtime/scene_manager.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using test::read_contents;

/// An accepted input must not be rejected later, so an Error from `check` is also a failure.
void check_invariant(const char* invariant, const auto& check) {
    try {
        if (check()) return;
    } catch (const Error& error) {
        throw std::logic_error(std::string(invariant) + ": " + error.what());
    }
    throw std::logic_error(invariant);
}

/// Larger images add run time and no coverage.
bool is_small_image(const fs::path& file) {
    const glm::ivec2 size = load_image_size(file);
    return size.x * size.y <= 300 * 300;
}

void check_sheet(const Sheet& sheet) {
    check_invariant("every clip plays and every frame lies on its page", [&] {
        for (const Clip& clip : sheet.clips) {
            const Animation animation(sheet, clip);
            if (animation.frame_at(animation.get_duration().value_or(1h)) >= sheet.frames.size())
                return false;
        }
        return !sheet.clips.empty() && std::ranges::all_of(sheet.frames, [&](const Frame& frame) {
            const PixelRect frame_bounds{{0, 0}, frame.size};
            return !frame_bounds.empty() &&
                   frame_bounds.get_union(find_content_bounds(sheet, frame)) == frame_bounds &&
                   std::isfinite(frame.pivot.x + frame.pivot.y);
        });
    });
}

void read_atlas(const fs::path& file) {
    if (has_image_signature(read_contents(file)))
        throw Error("the input is an image, which the image target covers");
    check_sheet(load_sheet(file));
}

void read_image(const fs::path& file) {
    if (!is_small_image(file)) return;
    const Image image = load_image(file);
    check_invariant("the header gives the size", [&] { return image.size() == load_image_size(file); });
    if (const std::string bytes = read_contents(file); is_gif(bytes)) decode_gif(bytes, 20);
    if (const std::string bytes = read_contents(file); is_animated_png(bytes)) decode_animated_png(bytes);
}

/// The format is one byte of width and then one byte per pixel, so that every mutation changes the image.
void read_raw_pixels(const fs::path& file) {
    const std::string bytes = read_contents(file);
    const auto get_byte = [&](int index) {
        return static_cast<unsigned char>(bytes[static_cast<std::size_t>(index)]);
    };
    const int width = get_byte(0) + 1;
    const Image image = generate_image(
        {width, std::max(static_cast<int>(bytes.size()) - 1, 0) / width}, [&](glm::ivec2 position) {
            const int bits = get_byte(1 + position.y * width + position.x);
            return Pixel(glm::ivec4(bits % 4, bits / 4 % 4, bits / 16 % 4, bits / 64) * 85);
        });
    const auto sheet = std::make_shared<const Sheet>(slice_image(image, "bare"));
    check_sheet(*sheet);
    const game::CharacterClips clips(sheet, "", "auto");
}

void build_batches(const ParticleSystem& system, Duration time) {
    for (ParticleBatch& batch : collect_batches(system, time, {{0, 0}, {640, 360}})) {
        thin_batch(batch, 1e4 / static_cast<double>(std::max<std::int64_t>(batch.slot_count, 10'000)));
        split_records(batch.records, 1000, batch.get_slots_per_root());
    }
}

void read_effect(const fs::path& file) {
    const Effect effect = load_effect(file);
    check_invariant("an effect plays and round-trips", [&] {
        ParticleSystem system(effect);
        const PlayId id = system.play({.position = {320, 180}});
        // Seeking a full pool takes about 1 s.
        const bool is_heavy = std::ranges::any_of(
            effect.emitters, [](const Emitter& emitter) { return emitter.pool > 0 && emitter.rate > 1e4F; });
        for (const Duration time : {Duration(), tick_length, is_heavy ? 2 * tick_length : Duration(3s)}) {
            system.move(id, {100, to_seconds(time)});
            system.advance(time, time + tick_length);
            build_batches(system, time);
        }
        get_preview_duration(effect);
        const std::string text = serialize_effect(effect, file.parent_path());
        const auto load_texture = [&](const std::string& name) {
            return load_effect_image(file.parent_path() / name);
        };
        return serialize_effect(parse_effect(text, "saved", {load_texture}), file.parent_path()) == text;
    });
}

void read_show(const fs::path& file) {
    const game::ShowScript script = game::load_show_script(file);
    Parameters parameters;
    game::Show show({parameters.group("fireworks")}, "1", {640, 360}, script, 2s);
    show.update(2s, {640, 360});
    for (const auto& [kind, system] : show.get_sky().get_systems()) build_batches(system, 2s);
}

void read_settings(const fs::path& file) {
    Game game = game::create_game();
    load_settings(game.parameters, file);
    const Parameters::Snapshot loaded = game.parameters.create_snapshot();
    check_invariant("settings round-trip", [&] {
        save_settings(game.parameters, file);
        load_settings(game.parameters, file);
        return game.parameters.create_snapshot() == loaded;
    });
}

void read_score(const fs::path& file) {
    game::BestScore(file).record(0);
}

void read_names(const fs::path& file) {
    const game::Names names = game::load_names({file}).names;
    check_invariant("names round-trip through the text box",
                    [&] { return game::parse_typed_names(game::format_names(names)).names == names; });
    game::parse_results(read_contents(file));
}

void read_draw(const fs::path& file) {
    const game::LadderDraw draw = game::load_draw(file);
    check_invariant("a draw round-trips", [&] {
        save_draw(draw, file);
        const game::LadderDraw reloaded = game::load_draw(file);
        return reloaded.get_roster() == draw.get_roster() &&
               (!draw.has_started() || format_draw_json(reloaded) == format_draw_json(draw));
    });
}

void read_replay(const fs::path& file) {
    const Replay replay = load_replay(file);
    const Game game = game::create_game();
    Assets assets;
    Loop loop(game.open_file(file).open({replay.seed, {640, 360}, assets.atlas, false}), {640, 360});
    loop.run_until(600ms, 60);
    static_cast<void>(loop.draw(assets));
}

}  // namespace
}  // namespace bulkkot

namespace test {

FuzzTargets::FuzzTargets() {
    copy_samples(directory_.get_path());
}

bool FuzzTargets::run_reader(std::string_view reader, std::string_view bytes) const {
    using namespace bulkkot;
    const std::map<std::string_view, std::pair<const char*, void (*)(const std::filesystem::path&)>> readers{
        {"image", {"input.png", read_image}},        {"bare", {"input", read_raw_pixels}},
        {"json", {"sheets/input.json", read_atlas}}, {"sparrow", {"sheets/input.xml", read_atlas}},
        {"gdx", {"sheets/input.atlas", read_atlas}}, {"effect", {"input.toml", read_effect}},
        {"designer", {"input.pex", read_effect}},    {"show", {"input.toml", read_show}},
        {"settings", {"input.toml", read_settings}}, {"score", {"input.toml", read_score}},
        {"names", {"input.csv", read_names}},        {"draw", {"input.ladder", read_draw}},
        {"replay", {"input.replay", read_replay}}};
    const auto [name, read] = readers.at(reader);
    std::ofstream(directory_ / name, std::ios::binary) << bytes;
    try {
        read(directory_ / name);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace test
