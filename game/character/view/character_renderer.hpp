#pragma once

#include "bulkkot/runtime/scene.hpp"
#include "game/character/character_provider.hpp"

namespace game {

/// Draws runners with the CharacterProvider's current character.
class CharacterRenderer {
public:
    /// Values shared by all runners in one frame.
    struct FrameState {
        float scale;
        /// Animation time at the sheet's own frame rate.
        bulkkot::Duration time;
    };

    CharacterRenderer(std::shared_ptr<CharacterProvider> characters, bulkkot::Atlas& atlas);

    /// Uploads the character if it changed. Throws Error if the sheet or the clip is invalid.
    void sync_with_tuning();
    /// If `file` is a sprite sheet, makes it the character, stays in `scene` and returns true.
    bool handle_file_drop(const std::filesystem::path& file, bulkkot::UiContext& ui,
                          const std::string& scene) const;

    [[nodiscard]] const CharacterClips& get_clips() const { return *clips_; }
    /// Returns the character's width divided by its height.
    [[nodiscard]] float get_aspect_ratio() const { return clips_->get_size().x / clips_->get_size().y; }

    /// Pixel art may be scaled to less than `height`, so that its pixels are equal in size.
    [[nodiscard]] FrameState get_frame_state(const bulkkot::View& view, float height) const;
    /// Draws `runner` with its body center at `position`.
    void draw(bulkkot::Canvas& canvas, const FrameState& frame_state, const Runner& runner,
              glm::vec2 position, bulkkot::Color tint = bulkkot::Color(1)) const;

private:
    std::shared_ptr<CharacterProvider> characters_;
    bulkkot::Atlas* atlas_;
    std::shared_ptr<const CharacterClips> clips_;
    std::vector<bulkkot::Picture> pictures_;
};

}  // namespace game
