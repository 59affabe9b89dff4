#include "bulkkot/particles/emitter_properties.hpp"

#include <algorithm>
#include <utility>

namespace bulkkot {
namespace {

struct NumberRange {
    double min = 0;
    double max = 0;
    const char* unit = "";
    float step = 1;
};

constexpr NumberRange none{};
constexpr NumberRange fractions{0, 1, "", 0.005F};
constexpr NumberRange times{0, 600, "s", 0.01F};
constexpr NumberRange pixels{-100'000, 100'000, "px", 1};
constexpr NumberRange speeds{-100'000, 100'000, "px/s", 1};
constexpr NumberRange accelerations{-100'000, 100'000, "px/s²", 2};
constexpr NumberRange degrees{-100'000, 100'000, "°", 1};
constexpr NumberRange angular_speeds{-100'000, 100'000, "°/s", 1};
constexpr NumberRange sizes{-4096, 4096, "px", 0.1F};
constexpr NumberRange channels{-16, 16, "", 0.005F};

constexpr auto is_child = [](const Emitter& e) { return e.is_child(); };
constexpr auto can_stream = [](const Emitter& e) { return !e.is_child() || e.trigger == Trigger::path; };
constexpr auto can_burst = [](const Emitter& e) { return !e.is_child() || e.trigger != Trigger::path; };
constexpr auto has_burst = [](const Emitter& e) { return e.burst > 0; };
constexpr auto has_bursts = [](const Emitter& e) { return e.burst > 0 && e.bursts > 1; };
constexpr auto has_shape = [](const Emitter& e) { return e.shape != Shape::point; };
constexpr auto is_picture = [](const Emitter& e) { return e.shape == Shape::picture; };
constexpr auto is_text = [](const Emitter& e) { return e.shape == Shape::text; };
constexpr auto has_turbulence = [](const Emitter& e) { return e.turbulence > 0; };
constexpr auto has_colliders = [](const Emitter& e) { return e.has_colliders(); };
constexpr auto has_flicker = [](const Emitter& e) { return e.flicker > 0; };
constexpr auto has_texture = [](const Emitter& e) { return e.texture.image != nullptr; };
constexpr auto is_oriented = [](const Emitter& e) { return e.texture.image || e.aspect != 1; };
constexpr auto has_frames = [](const Emitter& e) { return e.texture.image && e.frames != glm::ivec2(1); };
constexpr auto is_custom = [](const Emitter& e) { return e.blend == Blend::custom; };
constexpr bool root_only = true;

// Each returns the names in the order of the enumerators.
std::vector<std::string> get_enum_names(Trigger) {
    return {"birth", "path", "death"};
}

std::vector<std::string> get_enum_names(Space) {
    return {"world", "local"};
}

std::vector<std::string> get_enum_names(Shape) {
    return {"point", "line", "rectangle", "ring", "disc", "sphere", "picture", "text"};
}

std::vector<std::string> get_enum_names(ColorMix) {
    return {"together", "channels", "clamped_channels"};
}

std::vector<std::string> get_enum_names(Blend) {
    return {"add", "alpha", "screen", "multiply", "subtract", "custom"};
}

std::vector<std::string> get_enum_names(BlendFactor) {
    return {"zero",         "one",
            "source_color", "one_minus_source_color",
            "source_alpha", "one_minus_source_alpha",
            "target_color", "one_minus_target_color"};
}

template <class T>
void bind_member(EmitterProperty& property, T Emitter::*member) {
    if constexpr (std::is_enum_v<T>) {
        const std::vector<std::string> names = property.info.choices = get_enum_names(T{});
        property.get_value = [=](const Emitter& emitter) {
            const auto index = static_cast<std::size_t>(emitter.*member);
            return index < names.size() ? names[index] : std::to_string(std::to_underlying(emitter.*member));
        };
        property.set_value = [=](Emitter& emitter, const PropertyValue& value) {
            emitter.*member =
                static_cast<T>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
        };
    } else if constexpr (std::is_same_v<T, EffectImage>) {
        property.image = member;
        property.get_value = [=](const Emitter& emitter) { return (emitter.*member).file; };
        property.set_value = [=](Emitter& emitter, const PropertyValue& value) {
            emitter.*member = {.file = std::get<std::filesystem::path>(value)};
        };
    } else {
        if constexpr (std::is_same_v<T, std::string>) property.info.max = EmitterProperty::max_text_bytes;
        property.get_value = member;
        property.set_value = [=](Emitter& emitter, const PropertyValue& value) {
            emitter.*member = std::get<T>(value);
        };
    }
}

template <class T>
EmitterProperty declare(const char* group, const char* name, T Emitter::*member, NumberRange range,
                        const char* help, bool (*is_relevant)(const Emitter&) = nullptr,
                        bool is_root_only = false) {
    EmitterProperty property{{group, name, {range.min, range.max, range.unit, help, {}, range.step}, {}}};
    bind_member(property, member);
    property.default_value = property.get_value(Emitter());
    property.is_relevant = is_relevant;
    property.is_root_only = is_root_only;
    return property;
}

}  // namespace

std::span<const EmitterProperty> get_emitter_properties() {
    // clang-format off
    static const std::vector properties{
        declare("Hierarchy", "name", &Emitter::name, none, "The name that child emitters give as their `parent`."),
        declare("Hierarchy", "parent", &Emitter::parent, none, "The emitter whose particles spawn these. Without it, this is a root emitter."),
        declare("Hierarchy", "trigger", &Emitter::trigger, none, "When a parent particle spawns these: a burst at its birth or death, or at `rate` along its path.", is_child),

        declare("Emission", "rate", &Emitter::rate, {0, 10'000'000, "/s", 0.5F}, "Particles spawned per second.", can_stream),
        declare("Emission", "burst", &Emitter::burst, {0, 10'000'000, "", 0.5F}, "Particles spawned at once.", can_burst),
        declare("Emission", "bursts", &Emitter::bursts, {1, 100'000, "", 0.05F}, "Number of bursts.", has_burst, root_only),
        declare("Emission", "burst_gap", &Emitter::burst_gap, {0.001, 600, "s", 0.005F}, "Interval between bursts.", has_bursts, root_only),
        declare("Emission", "spacing", &Emitter::spacing, {0, 100'000, "px", 0.1F}, "Spawns a particle each time the effect has moved this distance; 0 disables it.", nullptr, root_only),
        declare("Emission", "delay", &Emitter::delay, times, "Delay before emission starts, and before each loop."),
        declare("Emission", "duration", &Emitter::duration, times, "Emission time. Without it, emission never ends.", can_stream),
        declare("Emission", "loop", &Emitter::loop, none, "Restarts after `duration` or, without one, when the bursts have expired.", nullptr, root_only),
        declare("Emission", "prewarm", &Emitter::prewarm, times, "Starts as if the emitter had already run for this time.", nullptr, root_only),
        declare("Emission", "pool", &Emitter::pool, {0, 1'000'000, "", 1}, "Spawns by `rate` are dropped while this many particles are alive; 0 disables the limit.", nullptr, root_only),
        declare("Emission", "space", &Emitter::space, none, "Particles in world space stay behind when the effect moves. In local space they move with it.", nullptr, root_only),
        declare("Emission", "inherit", &Emitter::inherit, {-10, 10, "", 0.005F}, "Fraction of the effect's or the parent's velocity that is added to a new particle."),

        declare("Shape", "shape", &Emitter::shape, none, "The spawn region. A sphere is projected onto the screen, so it is denser at the rim."),
        declare("Shape", "picture", &Emitter::picture, none, "Particles spawn on the image's opaque pixels, and take their colors. Up to 4096 px a side.", is_picture),
        declare("Shape", "text", &Emitter::text, none, "Particles spawn inside these glyphs.", is_text),
        declare("Shape", "extent", &Emitter::extent, {0, 100'000, "px", 1}, "Half the shape's width and height. A picture or text is fitted inside, keeping its aspect ratio.", has_shape),
        declare("Shape", "offset", &Emitter::offset, pixels, "Offset of the shape's center from the effect or the parent particle."),
        declare("Shape", "turn", &Emitter::turn, degrees, "Rotation of the shape, sampled once per burst, play or parent particle.", has_shape),
        declare("Shape", "tilt", &Emitter::tilt, degrees, "Rotation of the shape out of the screen plane, sampled like `turn`. At 90 it is edge-on.", has_shape),
        declare("Shape", "even", &Emitter::even, none, "Distributes particles evenly over the shape and along a trail, instead of randomly."),

        declare("Motion", "life", &Emitter::life, {-600, 600, "s", 0.005F}, "Lifetime. A particle that samples 0 or less is never drawn."),
        declare("Motion", "speed", &Emitter::speed, speeds, "Initial speed along `direction`."),
        declare("Motion", "direction", &Emitter::direction, degrees, "Launch angle: 0 is right, 90 is down and 270 is up."),
        declare("Motion", "expand", &Emitter::expand, speeds, "Outward speed at the shape's edge. It falls toward the center, so the shape scales uniformly.", has_shape),
        declare("Motion", "gravity", &Emitter::gravity, accelerations, "Constant acceleration."),
        declare("Motion", "drag", &Emitter::drag, {0, 1000, "/s", 0.01F}, "Velocity relative to `wind` decays as exp(-drag × seconds)."),
        declare("Motion", "wind", &Emitter::wind, speeds, "Air velocity. It has no effect unless `drag` is above 0."),
        declare("Motion", "orbit", &Emitter::orbit, angular_speeds, "Angular velocity about the spawn position."),
        declare("Motion", "orbit_radius", &Emitter::orbit_radius, pixels, "Initial distance from the spawn position, along `direction`."),
        declare("Motion", "end_radius", &Emitter::end_radius, pixels, "Orbit radius at the end of life."),

        declare("Stepped forces", "radial", &Emitter::radial, accelerations, "Acceleration away from the spawn position.", nullptr, root_only),
        declare("Stepped forces", "tangential", &Emitter::tangential, accelerations, "Clockwise acceleration about the spawn position.", nullptr, root_only),
        declare("Stepped forces", "turbulence", &Emitter::turbulence, {0, 100'000, "px/s²", 2}, "Acceleration from a noise field.", nullptr, root_only),
        declare("Stepped forces", "turbulence_size", &Emitter::turbulence_size, {1, 100'000, "px", 1}, "Width of the largest features of the noise field.", has_turbulence, root_only),
        declare("Stepped forces", "attractors", &Emitter::attractors, pixels, "Each accelerates particles by its strength (px/s²) at its radius, and less at any other distance.", nullptr, root_only),
        declare("Stepped forces", "floor", &Emitter::floor, pixels, "Particles collide with a floor this far below the effect's start position.", nullptr, root_only),
        declare("Stepped forces", "boxes", &Emitter::boxes, pixels, "Particles collide with these rectangles, relative to the effect's start position.", nullptr, root_only),
        declare("Stepped forces", "bounce", &Emitter::bounce, fractions, "Restitution: the fraction of the normal velocity that a collision keeps.", has_colliders, root_only),
        declare("Stepped forces", "friction", &Emitter::friction, fractions, "Friction coefficient of the floor and the boxes.", has_colliders, root_only),

        declare("Size and angle", "size", &Emitter::size, sizes, "Disc diameter or texture height. A negative size counts as 0."),
        declare("Size and angle", "end_size", &Emitter::end_size, sizes, "Size at the end of life."),
        declare("Size and angle", "size_curve", &Emitter::size_curve, {0, 100, "", 0.01F}, "Multiplies the size over life."),
        declare("Size and angle", "aspect", &Emitter::aspect, {0.01, 100, "", 0.01F}, "Width divided by height; `size` is the height."),
        declare("Size and angle", "angle", &Emitter::angle, degrees, "Initial rotation of the texture.", is_oriented),
        declare("Size and angle", "end_angle", &Emitter::end_angle, degrees, "Rotation at the end of life.", is_oriented),
        declare("Size and angle", "spin", &Emitter::spin, angular_speeds, "Angular velocity of the texture.", is_oriented),
        declare("Size and angle", "align", &Emitter::align, none, "Adds the launch direction to the particle's angle.", is_oriented),
        declare("Size and angle", "stretch", &Emitter::stretch, {0, 10, "s", 0.001F}, "Aligns a particle with its velocity, and lengthens it by the distance that it travels in this time."),

        declare("Color", "color", &Emitter::color, channels, "Initial color and opacity."),
        declare("Color", "end_color", &Emitter::end_color, channels, "Color at the end of life."),
        declare("Color", "color_mix", &Emitter::color_mix, none, "Samples a color range with one random value for all channels, or one per channel. With clamped_channels, samples are clamped to [0, 1] before interpolation to `end_color`."),
        declare("Color", "recolor", &Emitter::recolor, none, "The color of a cue or a play replaces `color`."),
        declare("Color", "hue", &Emitter::hue, degrees, "Hue rotation."),
        declare("Color", "gradient", &Emitter::gradient, fractions, "Multiplies the color over life."),
        declare("Color", "alpha_curve", &Emitter::alpha_curve, fractions, "Multiplies the opacity over life."),
        declare("Color", "brightness", &Emitter::brightness, {0, 1000, "", 0.01F}, "Multiplies the color; the result may exceed white."),
        declare("Color", "flicker", &Emitter::flicker, fractions, "How much a particle dims between flashes. Each particle has its own phase."),
        declare("Color", "flicker_rate", &Emitter::flicker_rate, {0, 1000, "/s", 0.05F}, "Flashes per second.", has_flicker),
        declare("Color", "flicker_duty", &Emitter::flicker_duty, {0.01, 1, "", 0.005F}, "Fraction of each period that the flash lasts.", has_flicker),

        declare("Texture and blend", "texture", &Emitter::texture, none, "Particle image. Without it, a particle is a soft disc. Up to 4096 px a side."),
        declare("Texture and blend", "frames", &Emitter::frames, {1, 64, "", 0.05F}, "Columns and rows of a flipbook texture.", has_texture),
        declare("Texture and blend", "frame_rate", &Emitter::frame_rate, {0, 1000, "/s", 0.1F}, "Flipbook frames per second, looping; 0 plays them once over life.", has_frames),
        declare("Texture and blend", "random_frame", &Emitter::random_frame, none, "Each particle starts on a random frame.", has_frames),
        declare("Texture and blend", "blend", &Emitter::blend, none, "Blend mode."),
        declare("Texture and blend", "source_factor", &Emitter::source_factor, none, "Source factor of a custom blend.", is_custom),
        declare("Texture and blend", "target_factor", &Emitter::target_factor, none, "Destination factor of a custom blend.", is_custom),
    };
    // clang-format on
    return properties;
}

}  // namespace bulkkot
