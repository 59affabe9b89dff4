#pragma once

#include <array>
#include <memory>

#include "bulkkot/sprite/animation.hpp"
#include "game/wander/crowd.hpp"

namespace game {

/// Maps a runner's heading to a clip of a sheet, with mirroring or rotation.
class CharacterClips {
public:
    struct Pose {
        std::size_t frame;
        bool flip_x;
        float rotation;
    };

    /// `clip` and `faces` are as in WanderTuning. Throws Error if `clip` does not exist.
    CharacterClips(std::shared_ptr<const bulkkot::Sheet> sheet, std::string_view clip,
                   std::string_view faces);

    [[nodiscard]] const bulkkot::Sheet& get_sheet() const { return *sheet_; }
    [[nodiscard]] const std::string& get_clip_name() const { return clip_name_; }
    /// Returns the indices of the sheet frames in use.
    [[nodiscard]] const std::vector<std::size_t>& get_frames() const { return frames_; }
    /// The body center relative to the pivot, and a size around it that contains every pose, in scene units.
    [[nodiscard]] glm::vec2 get_center() const { return center_; }
    [[nodiscard]] glm::vec2 get_size() const { return size_; }
    /// Returns the sheet's own frame rate.
    [[nodiscard]] double get_frame_rate() const { return animations_.front().get_frame_rate(); }

    /// `time` is animation time at the sheet's own frame rate.
    [[nodiscard]] Pose get_pose(const Runner& runner, bulkkot::Duration time) const;

private:
    enum Facing : std::size_t { right, left, up, down };
    struct Variant {
        /// Index into `animations_`.
        std::size_t animation_index;
        bool flip_x = false;
    };

    void compute_bounds();
    std::size_t add_animation(bulkkot::Clip clip);
    /// Adds the directional variants of `selected`, such as "walk_left" and "walk_up".
    void add_directional_clips(const bulkkot::Clip& selected);

    std::shared_ptr<const bulkkot::Sheet> sheet_;
    std::string clip_name_;
    std::vector<bulkkot::Animation> animations_;
    std::vector<std::size_t> frames_;
    std::array<std::optional<Variant>, 4> variants_;
    /// The heading in which top-down art is drawn; `std::nullopt` for side views.
    std::optional<float> art_heading_;
    glm::vec2 center_{};
    glm::vec2 size_{};
};

}  // namespace game
