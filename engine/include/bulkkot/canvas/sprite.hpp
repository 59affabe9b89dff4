#pragma once

#include "bulkkot/canvas/atlas.hpp"
#include "bulkkot/sprite/animation.hpp"

namespace bulkkot {

/// One animation clip of a Sprite, ready for `Canvas::draw`.
class SpriteClip {
public:
    /// `pictures` has one element per frame of the sheet.
    SpriteClip(Animation animation, std::shared_ptr<const std::vector<Picture>> pictures)
        : animation_(std::move(animation)), pictures_(std::move(pictures)) {}

    /// Returns the frame at `time` from the start of the clip.
    [[nodiscard]] const Picture& at(Duration time) const { return (*pictures_)[animation_.frame_at(time)]; }
    /// The clip's timing, for an `Animator`, which adds a speed and events.
    [[nodiscard]] const Animation& animation() const { return animation_; }

private:
    Animation animation_;
    std::shared_ptr<const std::vector<Picture>> pictures_;
};

/// A sprite sheet in an atlas. It has no playback state, so any number of entities can share one.
class Sprite {
public:
    /// Adds the frames of `sheet` to `atlas`. Throws Error if the sheet has no clip.
    Sprite(Sheet sheet, Atlas& atlas);

    /// Finds a clip by name, ignoring case. Throws Error, with the closest name, if there is none.
    const SpriteClip& operator[](std::string_view clip) const;
    /// The clip that `Canvas::draw` plays for the sprite itself.
    [[nodiscard]] const SpriteClip& first_clip() const { return clips_.front(); }
    /// Returns one frame of the sheet. Throws Error if `index` is out of range.
    [[nodiscard]] const Picture& frame(std::size_t index) const;

private:
    /// Without its page images.
    Sheet sheet_;
    std::shared_ptr<const std::vector<Picture>> pictures_;
    std::vector<SpriteClip> clips_;
};

}  // namespace bulkkot
