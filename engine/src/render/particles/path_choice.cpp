#include "render/particles/path_choice.hpp"

#include <algorithm>
#include <cmath>

namespace bulkkot {
namespace {

using BatchList = std::vector<const TexturedParticleBatch*>;

bool is_additive(const ParticleBatch* batch) {
    return batch->get_emitter().blend == Blend::add;
}

struct PathChooser {
    ParticlePath requested_path;
    const ParticlePaths& paths;
    const RenderContext& context;

    [[nodiscard]] bool is_allowed(ParticlePath path) const {
        return requested_path == path ||
               (requested_path == ParticlePath::automatic && context.device.has_cost_model);
    }

    /// Infinite if the splat cannot draw `batch`.
    [[nodiscard]] double estimate_splat(const TexturedParticleBatch& batch) const {
        const bool is_supported = is_allowed(ParticlePath::splat) && paths.splat.supports(batch, context);
        return is_supported ? paths.splat.estimate_cost(batch, context) : INFINITY;
    }

    /// Returns how many leading batches can share a pass of the tile rasterizer, and the cost that this
    /// saves.
    [[nodiscard]] std::pair<std::size_t, double> find_tile_candidate(Batches batches) const {
        const double pass_cost = paths.tiled.estimate_total_cost({}, context);
        std::size_t batch_count = 0;
        const AtlasPage* page = nullptr;
        double tiled_cost = pass_cost;
        double instanced_cost = 0;
        // With the splat where it is cheaper. Each alpha-blended batch ends a splat, which is then resolved.
        double mixed_cost = 0;
        BatchList splatted;
        const auto resolve_splat = [&] {
            if (!splatted.empty()) mixed_cost += paths.splat.estimate_total_cost(splatted, context);
            splatted.clear();
        };
        for (const TexturedParticleBatch* batch : batches) {
            const AtlasPage* batch_page = batch->texture.page.get();
            if (!paths.tiled.supports(*batch, context) ||
                (page != nullptr && batch_page != nullptr && batch_page != page))
                break;
            const double tiled = paths.tiled.estimate_cost(*batch, context);
            const double instanced = paths.instanced.estimate_cost(*batch, context);
            const double splat = estimate_splat(*batch);
            // A separate splat of this batch saves more than splitting the pass costs.
            if (splat < tiled && paths.splat.estimate_total_cost({&batch, 1}, context) + pass_cost < tiled)
                break;
            ++batch_count;
            if (batch_page != nullptr) page = batch_page;
            tiled_cost += tiled;
            instanced_cost += instanced;
            if (splat < instanced) {
                splatted.push_back(batch);
            } else {
                mixed_cost += instanced;
            }
            if (!is_additive(batch)) resolve_splat();
        }
        resolve_splat();
        return {batch_count, std::min(instanced_cost, mixed_cost) - tiled_cost};
    }

    /// Returns the first consecutive batches to tile, or an empty span at the end of `batches`.
    [[nodiscard]] Batches find_tiled_batches(Batches batches) const {
        while (is_allowed(ParticlePath::tiled) && !batches.empty()) {
            const auto [batch_count, savings] = find_tile_candidate(batches);
            if (batch_count > 0 && (requested_path == ParticlePath::tiled || savings > 0))
                return batches.first(batch_count);
            batches = batches.subspan(std::max<std::size_t>(batch_count, 1));
        }
        return batches.last(0);
    }

    /// Partitions batches whose order does not matter between the splat and instancing.
    void visit_unordered(Batches batches, const PathVisitor& visit) const {
        const bool is_forced = requested_path == ParticlePath::splat;
        BatchList instanced;
        BatchList splatted;
        // The cost of instancing the batches in `splatted`. It is infinite if the splat is forced.
        double instanced_cost = 0;
        for (const TexturedParticleBatch* batch : batches) {
            if (batch->records.empty()) continue;
            const double splat_cost = estimate_splat(*batch);
            const double cost = is_forced || std::isinf(splat_cost)
                                    ? INFINITY
                                    : paths.instanced.estimate_cost(*batch, context);
            (splat_cost < cost ? splatted : instanced).push_back(batch);
            if (splat_cost < cost) instanced_cost += cost;
        }
        if (!splatted.empty()) {
            // The splatted batches share one resolve, which may cost more than they save.
            if (paths.splat.estimate_total_cost(splatted, context) > instanced_cost) {
                instanced.append_range(splatted);
            } else {
                visit(paths.splat, splatted);
            }
        }
        if (!instanced.empty()) visit(paths.instanced, instanced);
    }
};

}  // namespace

void choose_paths(Batches batches, ParticlePath requested_path, const ParticlePaths& paths,
                  const RenderContext& context, const PathVisitor& visit) {
    const PathChooser chooser{requested_path, paths, context};
    for (auto first = batches.begin(); first != batches.end();) {
        const Batches tiled = chooser.find_tiled_batches({first, batches.end()});
        while (first != tiled.begin()) {
            // Addition is commutative, so consecutive additive batches form one group.
            const auto end =
                is_additive(*first) ? std::find_if_not(first, tiled.begin(), is_additive) : first + 1;
            chooser.visit_unordered({first, end}, visit);
            first = end;
        }
        if (!tiled.empty()) visit(paths.tiled, tiled);
        first = tiled.end();
    }
}

}  // namespace bulkkot
