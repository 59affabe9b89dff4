#include "bulkkot/particles/effect_file.hpp"
#include "game/cli/commands.hpp"
#include "game/game.hpp"
#include "game/workloads/workloads.hpp"

namespace game {

std::vector<bulkkot::ScalableWorkload> select_workloads(const WorkloadOptions& options,
                                                        const bulkkot::Game& game,
                                                        const bulkkot::Arguments& arguments) {
    using bulkkot::ParticlePath;
    using bulkkot::UsageError;
    const ParticlePath path = arguments.profile.path.value_or(ParticlePath::automatic);
    if (const std::string& scene = arguments.play.scene; !scene.empty()) {
        if (find_scene(game, scene) || !is_effect_file(scene)) return {};
        constexpr int max_copy_count = 100'000;
        return {{scene, {}, path, 1, max_copy_count, [effect = bulkkot::load_effect(scene)](int count) {
                     return create_copies_workload(count, effect);
                 }}};
    }
    // Smaller tiles would be hundreds of millions of sprites.
    if (options.name == "tiles" && options.diameter && *options.diameter < 2)
        throw UsageError(
            std::format("--diameter cannot be {} for tiles. Give 2 or more.", *options.diameter));
    // A sweep measures each path.
    std::vector<bulkkot::ScalableWorkload> workloads = create_workloads(
        options.name.value_or("sparks"), options.diameter, options.count ? path : arguments.profile.path);
    // The renderer would fall back to instancing, and measure another path than the requested one.
    if (workloads.empty())
        throw UsageError(
            std::format("--path splat draws only sparks and swirl of up to {} px. Use --path auto.",
                        bulkkot::max_splat_span));
    return workloads;
}

}  // namespace game
