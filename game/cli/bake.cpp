#include <print>

#include "bulkkot/core/random.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "bulkkot/sprite/sheet_export.hpp"
#include "bulkkot/tools/baker.hpp"
#include "game/cli/commands.hpp"
#include "game/game.hpp"

namespace game {

void bake_sheet(bulkkot::Game& game, const bulkkot::Arguments& arguments) {
    using bulkkot::from_seconds;
    using bulkkot::UsageError;
    const bulkkot::RenderOptions& render = arguments.render;
    const std::string& file = arguments.play.scene;
    apply_options(game, arguments.play);
    if (find_scene(game, file) || !is_effect_file(file))
        throw UsageError(std::format(
            "only an effect can be baked to a sprite sheet, and {} is not one. Give an effect file.", file));
    const bulkkot::SceneEntry document = game.open_file(file);
    if (render.at) throw UsageError("--at is for an image. For a sprite sheet, use --from and --to.");
    if (render.to && *render.to <= render.from.value_or(0))
        throw UsageError("--to must be after --from. Give a later time.");

    bulkkot::BakeOptions options{arguments.play.seed.value_or(bulkkot::generate_seed()),
                                 from_seconds(render.from.value_or(0)), render.to.transform(from_seconds),
                                 render.rate};
    if (arguments.has_explicit_size) options.size = arguments.play.size;
    const bulkkot::Effect effect = bulkkot::load_effect(file);
    const bulkkot::Sheet sheet = bulkkot::with_error_context(file, [&] {
        return bulkkot::run_with_progress("Baking", [&](const bulkkot::ProgressCallback& progress) {
            return bake_effect_to_sheet(effect, render.output.stem().string(), options, progress);
        });
    });

    const std::vector<std::filesystem::path> page_files =
        bulkkot::get_page_files(render.output, sheet.pages.size(), document.files);
    require_distinct_from_inputs(page_files, document, game);
    save_aseprite(sheet, render.output, page_files);
    const bulkkot::Frame& frame = sheet.frames.front();
    std::println("{}: {} frames of {}x{} at {:.4g} a second, in {}{}", render.output.string(),
                 sheet.frames.size(), frame.size.x, frame.size.y, 1 / bulkkot::to_seconds(frame.duration),
                 page_files.front().filename().string(),
                 page_files.size() > 1 ? " to " + page_files.back().filename().string() : "");
}

}  // namespace game
