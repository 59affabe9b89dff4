#include "runtime/offline_renderer.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "canvas/atlas_page.hpp"

namespace bulkkot {
namespace {

constexpr Duration fixed_frame_interval = Duration(std::chrono::seconds(1)) / 60;

using PageSet = std::set<const AtlasPage*>;

/// Whether the list samples a render target that is not among `written_pages`.
bool samples_other_target(const CommandList& list, const PageSet& written_pages) {
    return std::ranges::any_of(list.commands, [&](const DrawCommand& command) {
        const AtlasPage* page = command.material.texture.get();
        if (page == nullptr || !page->is_render_target) return false;
        while (page->larger_level) page = page->larger_level.get();
        return !written_pages.contains(page);
    });
}

/// Whether what the frame leaves in its surface or in a render target depends on an earlier frame.
bool builds_on_earlier_frame(const CommandList& frame) {
    PageSet written_pages;
    for (const OffscreenCommands& offscreen : frame.offscreens) {
        if (samples_other_target(*offscreen.list, written_pages)) return true;
        const bool is_first_write = written_pages.insert(offscreen.page.get()).second;
        if (is_first_write && !offscreen.list->background) return true;
    }
    return !frame.background;
}

bool overwrites_targets(const CommandList& frame, const CommandList& earlier_frame) {
    return std::ranges::all_of(earlier_frame.offscreens, [&](const OffscreenCommands& offscreen) {
        return std::ranges::contains(frame.offscreens, offscreen.page, &OffscreenCommands::page);
    });
}

}  // namespace

void require_all_particles(const CommandList& list, Duration time) {
    const auto is_thinned = [](const OffscreenCommands& offscreen) { return offscreen.list->thinned; };
    if (!list.thinned && std::ranges::none_of(list.offscreens, is_thinned)) return;
    throw Error(std::format(
        "the frame at {:.6g} s is over the particle limit: {} particles, which may cover {} pixels in all, "
        "unless Canvas::set_particle_limit sets another. Use fewer particles or smaller ones, or a smaller "
        "--size.",
        to_seconds(time), format_thousands(std::llround(ParticleLimit().particles)),
        format_thousands(std::llround(View().most_work))));
}

OfflineRenderer::OfflineRenderer(const Device& device, SceneManager& scenes, glm::ivec2 size,
                                 double display_rate)
    : scenes_(&scenes), display_rate_(display_rate), target_(size), renderer_(device) {
    if (!scenes.get_game().may_accumulate_frames) return;
    next_fixed_frame_time_ = Duration();
    // The first frame may have no background.
    renderer_.draw({}, target_.get_surface());
}

void OfflineRenderer::try_seek(Duration time) {
    advance_toward({});
    if (accumulates_ || (pending_frame_ && !pending_frame_->offscreens.empty())) return;
    if (scenes_->get_loop().seek(time)) next_fixed_frame_time_.reset();
}

bool OfflineRenderer::advance_toward(Duration time) {
    Loop& loop = scenes_->get_loop();
    const Duration end = std::min(time, loop.get_time() + std::chrono::seconds(1));
    for (auto& next = next_fixed_frame_time_; next && *next <= end; *next += fixed_frame_interval)
        run_frame(*next);
    loop.run_until(end, display_rate_);
    return end == time;
}

const Surface& OfflineRenderer::draw_frame() {
    const Duration time = scenes_->get_loop().get_time();
    if (!accumulates_ && submitted_time_ != time) run_frame(time);
    flush_frame();
    return target_.get_surface();
}

void OfflineRenderer::run_frame(Duration time) {
    const Duration elapsed = time - scenes_->get_loop().get_time();
    scenes_->run_frame({elapsed, from_seconds(1 / display_rate_)}, [&](CommandList frame) {
        accumulates_ = accumulates_ || builds_on_earlier_frame(frame);
        if (pending_frame_ && (accumulates_ || !overwrites_targets(frame, *pending_frame_))) flush_frame();
        pending_frame_ = std::move(frame);
        submitted_time_ = scenes_->get_loop().get_time();
    });
}

void OfflineRenderer::flush_frame() {
    if (!pending_frame_) return;
    require_all_particles(*pending_frame_, *submitted_time_);
    renderer_.draw(*pending_frame_, target_.get_surface());
    pending_frame_.reset();
}

}  // namespace bulkkot
