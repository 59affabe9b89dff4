#include "render/render_pass.hpp"

#include <ranges>
#include <utility>

#include "canvas/atlas_page.hpp"

namespace bulkkot {
namespace {

void add_mip_passes(std::vector<RenderPass>& passes, AtlasPage* sampled) {
    std::vector<AtlasPage*> levels;
    for (; sampled != nullptr && sampled->larger_level; sampled = sampled->larger_level.get())
        levels.push_back(sampled);
    for (AtlasPage* level : std::views::reverse(levels)) {
        const std::shared_ptr<AtlasPage>& source = level->larger_level;
        if (std::exchange(level->version, source->version) == source->version) continue;
        passes.push_back({RenderPass::Kind::scene,
                          std::make_shared<CommandList>(create_copy_list(source, level->size)), level});
    }
}

void add_list_passes(std::vector<RenderPass>& passes, const std::shared_ptr<const CommandList>& list,
                     AtlasPage* target) {
    for (const DrawCommand& command : list->commands) add_mip_passes(passes, command.material.texture.get());
    passes.push_back({RenderPass::Kind::scene, list, target});
    if (!list->is_hdr) return;
    if (list->bloom) passes.push_back({RenderPass::Kind::bloom, list, target});
    passes.push_back({RenderPass::Kind::present, list, target});
}

}  // namespace

std::vector<RenderPass> plan_passes(const CommandList& frame) {
    std::vector<RenderPass> passes;
    for (const auto& [page, list] : frame.offscreens) {
        add_list_passes(passes, list, page.get());
        ++page->version;
    }
    // The aliasing constructor makes a pointer that owns nothing.
    add_list_passes(passes, {std::shared_ptr<void>(), &frame}, nullptr);
    return passes;
}

}  // namespace bulkkot
