#pragma once

#include <glm/vec3.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bulkkot/core/property.hpp"
#include "bulkkot/image/image.hpp"

namespace bulkkot {

/// An image that an effect uses. `file` is empty for an embedded image.
struct EffectImage {
    std::shared_ptr<const Image> image{};  ///< The pixels; null for no image.
    std::filesystem::path file{};          ///< The absolute path of the source file.

    bool operator==(const EffectImage&) const = default;  ///< Compares all members.
};

/// When a parent particle spawns its children: at its birth, along its path or at its death.
enum class Trigger { birth, path, death };
/// The coordinate space of particles. Local ones move with their play.
enum class Space { world, local };
/// The region in which particles spawn. emitter.glsl depends on the order.
enum class Shape { point, line, rectangle, ring, disc, sphere, picture, text };
/// Whether a color range is sampled with one random value, or with one per channel.
enum class ColorMix { together, channels, clamped_channels };
/// How a particle is combined with the target.
enum class Blend { add, alpha, screen, multiply, subtract, custom };
/// A factor of a custom blend equation, as in `glBlendFunc`.
enum class BlendFactor {
    zero,
    one,
    source_color,
    one_minus_source_color,
    source_alpha,
    one_minus_source_alpha,
    target_color,
    one_minus_target_color
};

/// The comments of an effect file by key, preserved on save. "" holds the leading comments and "end" the
/// trailing ones.
using Comments = std::map<std::string, std::string>;

/// Describes one kind of particle. Lengths are pixels with +y down, times are seconds, and angles are degrees
/// clockwise from +x. Each member is the effect file key of the same name; see docs/effect-keys.md.
struct Emitter {
    std::string name{};               ///< The name that children give as `parent`.
    std::string parent{};             ///< The name of the parent; empty for a root emitter.
    Trigger trigger = Trigger::path;  ///< When a parent particle spawns children.

    float rate = 0;                   ///< Particles per second.
    int burst = 0;                    ///< Particles per burst.
    int bursts = 1;                   ///< Number of bursts.
    float burst_gap = 0.5F;           ///< Time between bursts.
    float spacing = 0;                ///< Distance moved per particle; 0 disables it.
    float delay = 0;                  ///< Delay before emission and before each loop.
    std::optional<float> duration{};  ///< Emission time; infinite if unset.
    bool loop = false;                ///< Whether emission restarts.
    float prewarm = 0;                ///< Time simulated before the start.
    int pool = 0;                     ///< Maximum live particles by `rate`; 0 for no limit.
    Space space = Space::world;       ///< Whether particles move with the play.
    float inherit = 0;                ///< Fraction of the source's velocity to inherit.

    Shape shape = Shape::point;  ///< The spawn region.
    EffectImage picture{};       ///< The image of `Shape::picture`.
    std::string text{};          ///< The string of `Shape::text`.
    glm::vec2 extent{};          ///< Half the shape's size.
    glm::vec2 offset{};          ///< Offset of the shape's center.
    Range turn{};                ///< Rotation of the shape.
    Range tilt{};                ///< Rotation of the shape out of the screen plane.
    bool even = false;           ///< Whether spawn positions are evenly spaced.

    Range life{1};                      ///< Lifetime.
    Range speed{};                      ///< Initial speed.
    Range direction{0, 360};            ///< Launch angle.
    Range expand{};                     ///< Outward speed at the shape's edge.
    glm::vec2 gravity{};                ///< Constant acceleration.
    float drag = 0;                     ///< Exponential decay rate of velocity.
    glm::vec2 wind{};                   ///< Air velocity, which acts through `drag`.
    Range orbit{};                      ///< Angular velocity about the spawn position.
    Range orbit_radius{};               ///< Initial distance from the spawn position.
    std::optional<Range> end_radius{};  ///< Final orbit radius.

    Range radial{};                       ///< Acceleration away from the spawn position.
    Range tangential{};                   ///< Acceleration about the spawn position.
    float turbulence = 0;                 ///< Acceleration from a noise field.
    float turbulence_size = 100;          ///< Feature size of the noise field.
    std::vector<Attractor> attractors{};  ///< Relative to the play's anchor.
    std::optional<float> floor{};         ///< The y of a collider, relative to the anchor.
    std::vector<Rect> boxes{};            ///< Colliders, relative to the anchor.
    float bounce = 0.5F;                  ///< Restitution of the colliders.
    float friction = 0.2F;                ///< Friction of the colliders.

    Range size{4};                     ///< Initial diameter or texture height.
    std::optional<Range> end_size{};   ///< Final size.
    Curve size_curve{};                ///< Size multiplier over life.
    float aspect = 1;                  ///< Width divided by height.
    Range angle{};                     ///< Initial rotation.
    std::optional<Range> end_angle{};  ///< Final rotation.
    Range spin{};                      ///< Angular velocity.
    bool align = false;                ///< Whether `direction` is added to `angle`.
    float stretch = 0;                 ///< Seconds of motion added to the length.

    ColorRange color{Color(1)};               ///< Initial color.
    std::optional<ColorRange> end_color{};    ///< Final color.
    ColorMix color_mix = ColorMix::together;  ///< How a color range is sampled.
    bool recolor = false;                     ///< Whether `Play::color` applies.
    Range hue{};                              ///< Hue rotation.
    Gradient gradient{};                      ///< Color multiplier over life.
    Curve alpha_curve{};                      ///< Opacity multiplier over life.
    float brightness = 1;                     ///< Color multiplier.
    float flicker = 0;                        ///< Dimming between flashes, from 0 to 1.
    Range flicker_rate{4, 9};                 ///< Flashes per second.
    float flicker_duty = 1;                   ///< Duty cycle of the flashes.

    EffectImage texture{};                                  ///< Particle image; a soft disc if empty.
    glm::ivec2 frames{1, 1};                                ///< Flipbook columns and rows.
    float frame_rate = 0;                                   ///< Flipbook rate; 0 plays once over life.
    bool random_frame = false;                              ///< Whether the first frame is random.
    Blend blend = Blend::add;                               ///< Blend mode.
    BlendFactor source_factor = BlendFactor::source_alpha;  ///< For `Blend::custom`.
    BlendFactor target_factor = BlendFactor::one;           ///< For `Blend::custom`.

    Comments comments{};  ///< The emitter's comments in the file.

    /// Returns whether it has a parent.
    [[nodiscard]] bool is_child() const { return !parent.empty(); }
    /// Returns whether spawn positions are sampled from an image or from text.
    [[nodiscard]] bool has_shape_points() const { return shape == Shape::picture || shape == Shape::text; }
    /// Returns whether particles orbit their spawn position.
    [[nodiscard]] bool has_orbit() const { return orbit != Range{} || orbit_radius != Range{} || end_radius; }
    /// Returns whether it has a floor or boxes.
    [[nodiscard]] bool has_colliders() const { return floor || !boxes.empty(); }
    /// Returns whether its motion has no closed form and must be simulated.
    [[nodiscard]] bool is_stepped() const {
        return radial != Range{} || tangential != Range{} || turbulence > 0 || !attractors.empty() ||
               has_colliders();
    }
    /// Returns the constant acceleration from gravity and wind.
    [[nodiscard]] glm::vec2 get_acceleration() const { return gravity + drag * wind; }

    bool operator==(const Emitter&) const = default;  ///< Compares all members.
};

/// Under linear drag, displacement = velocity * `velocity_factor` + acceleration * `acceleration_factor`.
struct DragFactors {
    float velocity_factor;      ///< In seconds.
    float acceleration_factor;  ///< In seconds squared.
};

/// Returns the factors for a particle that moves for `seconds` with the given `drag`.
DragFactors compute_drag_factors(float drag, float seconds);

}  // namespace bulkkot
