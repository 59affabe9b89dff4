#include "tests/stress/parsed_content.hpp"

#include <format>

#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/fireworks/show_file.hpp"
#include "game/game.hpp"
#include "game/hide/best_score.hpp"
#include "game/ladder/draw_file.hpp"
#include "game/ladder/name_file.hpp"
#include "image/codecs/codecs.hpp"
#include "io/settings.hpp"
#include "runtime/replay.hpp"
#include "tests/support/temporary_directory.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

std::string describe_sheet(const fs::path& file) {
    const bulkkot::Sheet sheet = bulkkot::load_sheet(file);
    std::string text = std::format("scale {}\n", sheet.scale);
    for (const bulkkot::Frame& frame : sheet.frames)
        text +=
            std::format("{} {} {} {} {}\n", frame.name, frame.pivot.x, frame.pivot.y, frame.duration.count(),
                        std::hash<std::string>()(encode_png(extract_frame_image(sheet, frame))));
    for (const bulkkot::Clip& clip : sheet.clips)
        text += std::format("{} {} {}\n", clip.name, clip.passes, clip.get_cycle_frames());
    return text;
}

std::string describe_effect(bulkkot::Effect effect, const fs::path& directory) {
    effect.comments.clear();
    for (bulkkot::Emitter& emitter : effect.emitters) emitter.comments.clear();
    return serialize_effect(effect, directory);
}

std::string describe_show(const fs::path& file) {
    const game::ShowScript script = game::load_show_script(file);
    std::string text;
    for (const game::Cue& cue : script.cues)
        text += std::format("{} {} {} {} {} {} {} {}\n{}", cue.time.count(), cue.position.x, cue.position.y,
                            cue.color.value_or(glm::vec3()).g, cue.text.value_or(""), cue.scale,
                            cue.has_rocket, cue.duration.value_or(bulkkot::Duration()).count(),
                            describe_effect(script.effects.at(cue.shell), file.parent_path()));
    return text;
}

std::string describe_settings(const fs::path& file) {
    bulkkot::Game game = game::create_game();
    load_settings(game.parameters, file);
    std::string text;
    for (const bulkkot::Parameter& parameter : game.parameters) {
        const auto* path = std::get_if<fs::path>(&parameter.value);
        text += (path != nullptr ? path->lexically_relative(file.parent_path()).string()
                                 : bulkkot::format_value(parameter.value)) +
                '\n';
    }
    return text;
}

}  // namespace

std::string describe_parsed_content(const fs::path& file) {
    const std::string name = file.filename().string();
    const TemporaryDirectory output_directory;
    if (name.starts_with("effect") || name.starts_with("spark"))
        return describe_effect(bulkkot::load_effect(file), file.parent_path());
    if (name.starts_with("show")) return describe_show(file);
    if (name.starts_with("settings")) return describe_settings(file);
    if (name.starts_with("names")) return game::format_names(game::load_names({file}).names);
    if (name.starts_with("hide")) {
        game::BestScore best(file);
        best.record(0);
        return std::to_string(best.get_value());
    }
    if (name.starts_with("draw")) {
        save_draw(game::load_draw(file), output_directory / "again");
    } else if (name.starts_with("run")) {
        save_replay(bulkkot::load_replay(file), output_directory / "again");
    } else {
        return describe_sheet(file);
    }
    return read_contents(output_directory / "again");
}

}  // namespace test
