#include "game/character/view/character_renderer.hpp"

#include <set>

#include "bulkkot/sprite/sheet_file.hpp"
#include "bulkkot/ui/ui_context.hpp"
#include "game/game.hpp"

namespace game {

CharacterRenderer::CharacterRenderer(std::shared_ptr<CharacterProvider> characters, bulkkot::Atlas& atlas)
    : characters_(std::move(characters)), atlas_(&atlas) {
    sync_with_tuning();
}

void CharacterRenderer::sync_with_tuning() {
    const std::shared_ptr<const CharacterClips> clips = characters_->get_clips();
    if (clips == clips_) return;
    pictures_ = atlas_->add(clips->get_sheet(), clips->get_frames());
    // Rotating and mirroring about the body center keeps the character stationary.
    for (const std::size_t frame : std::set(clips->get_frames().begin(), clips->get_frames().end()))
        pictures_[frame].pivot += clips->get_center() / pictures_[frame].size;
    clips_ = clips;
}

bool CharacterRenderer::handle_file_drop(const std::filesystem::path& file, bulkkot::UiContext& ui,
                                         const std::string& scene) const {
    if (!is_sheet_file(file)) return false;
    ui.scene_switch = {scene, [characters = characters_, file](bulkkot::Parameters&) {
                           characters->set_sheet(bulkkot::load_sheet(file));
                       }};
    return true;
}

CharacterRenderer::FrameState CharacterRenderer::get_frame_state(const bulkkot::View& view,
                                                                 float height) const {
    const double speed = characters_->get_tuning().pose_rate / clips_->get_frame_rate();
    return {
        pictures_[clips_->get_frames().front()].even_scale(height / clips_->get_size().y, view.pixel_ratio),
        bulkkot::from_seconds(bulkkot::to_seconds(view.time) * speed)};
}

void CharacterRenderer::draw(bulkkot::Canvas& canvas, const FrameState& frame_state, const Runner& runner,
                             glm::vec2 position, bulkkot::Color tint) const {
    const auto [frame, flip_x, rotation] =
        clips_->get_pose(runner, frame_state.time + runner.animation_offset);
    canvas.draw(pictures_[frame], {.position = position,
                                   .scale = glm::vec2(frame_state.scale),
                                   .rotation = rotation,
                                   .flip_x = flip_x,
                                   .tint = tint});
}

}  // namespace game
