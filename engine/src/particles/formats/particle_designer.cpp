#include "particles/formats/particle_designer.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "bulkkot/io/toml.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "particles/formats/designer_values.hpp"
#include "particles/formats/embedded_image.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;

/// With a lifespan of 0, other runtimes refill the pool in every frame. This reproduces their 60 Hz result at
/// any frame rate.
constexpr float min_lifespan = 0.01F;

/// Maps an emitter key to the Particle Designer key that it is imported from, for error messages.
const char* get_source_key(std::string_view key) {
    constexpr std::array<std::pair<std::string_view, const char*>, 19> sources{
        {{"life", "particleLifespan"},
         {"duration", "duration"},
         {"speed", "speed"},
         {"direction", "angle"},
         {"gravity", "gravityx"},
         {"extent", "sourcePositionVariancex"},
         {"radial", "radialAcceleration"},
         {"tangential", "tangentialAcceleration"},
         {"orbit", "rotatePerSecond"},
         {"orbit_radius", "maxRadius"},
         {"end_radius", "minRadius"},
         {"size", "startParticleSize"},
         {"end_size", "finishParticleSize"},
         {"angle", "rotationStart"},
         {"end_angle", "rotationEnd"},
         {"color", "startColorRed"},
         {"end_color", "finishColorRed"},
         {"aspect", "textureFileName"},
         {"texture", "textureFileName"}}};
    const auto* found = std::ranges::find(sources, key, &decltype(sources)::value_type::first);
    return found != sources.end() ? found->second : "maxParticles";
}

class Importer {
public:
    Importer(const DesignerValues& values, const fs::path& path)
        : values_(values),
          path_(path),
          y_up_(values.contains("yCoordFlipped") ? values.get_number("yCoordFlipped") == 1
                                                 : values.is_plist()) {}

    [[nodiscard]] Emitter read_emitter() const {
        Emitter emitter{.name = "particles"};
        read_births(emitter);
        if (values_.get_number("emitterType") == 1) {
            read_radial_mode(emitter);
        } else {
            read_gravity_mode(emitter);
        }
        read_appearance(emitter);
        read_blend(emitter);
        emitter.texture = load_texture();
        keep_texture_aspect(emitter);
        // cocos2d's "grouped" position type. Its other two types simulate in world space.
        if (values_.get_number("positionType") == 2) emitter.space = Space::local;
        return emitter;
    }

private:
    /// Variances may be negative.
    [[nodiscard]] Range read_range(const std::string& key, const std::string& variance_key = "") const {
        const float variance =
            std::abs(values_.get_number(variance_key.empty() ? key + "Variance" : variance_key));
        return {values_.get_number(key) - variance, values_.get_number(key) + variance};
    }

    /// Returns `std::nullopt` for -1, which means "keep the start value".
    [[nodiscard]] std::optional<Range> read_end_range(const std::string& key) const {
        return values_.get_number(key) == -1 ? std::nullopt : std::optional(read_range(key));
    }

    /// Converts an angle or angular rate from the file's coordinate system.
    [[nodiscard]] Range to_clockwise(Range range) const {
        return y_up_ ? Range{-range.max, -range.min} : range;
    }

    [[nodiscard]] ColorRange read_color_range(const std::string& key) const {
        ColorRange range;
        for (int channel = 0; const char* name : {"Red", "Green", "Blue", "Alpha"}) {
            const auto [minimum, maximum] = read_range(key + name, key + "Variance" + name);
            range.min[channel] = minimum;
            range.max[channel++] = maximum;
        }
        return range;
    }

    void read_births(Emitter& emitter) const {
        const float pool = std::floor(values_.get_number("maxParticles"));
        emitter.life = read_range("particleLifespan");
        emitter.rate = values_.get_number("emissionRate") > 0
                           ? values_.get_number("emissionRate")
                           : pool / std::max(values_.get_number("particleLifespan"), min_lifespan);
        if (values_.get_number("duration") >= 0) emitter.duration = values_.get_number("duration");
        // Omit a pool that never fills, so that a seek needs no replay.
        const float max_life = std::min(emitter.life.max, emitter.duration.value_or(emitter.life.max));
        if (emitter.rate * max_life > pool + 0.5F)
            emitter.pool = static_cast<int>(std::clamp(pool, -1e9F, 1e9F));
    }

    void read_gravity_mode(Emitter& emitter) const {
        emitter.extent = glm::abs(glm::vec2(values_.get_number("sourcePositionVariancex"),
                                            values_.get_number("sourcePositionVariancey")));
        if (emitter.extent != glm::vec2()) emitter.shape = Shape::rectangle;
        emitter.speed = read_range("speed");
        emitter.direction = to_clockwise(read_range("angle"));
        emitter.gravity = {values_.get_number("gravityx"),
                           values_.get_number("gravityy") * (y_up_ ? -1.0F : 1.0F)};
        emitter.radial = read_range("radialAcceleration", "radialAccelVariance");
        emitter.tangential = to_clockwise(read_range("tangentialAcceleration", "tangentialAccelVariance"));
    }

    void read_radial_mode(Emitter& emitter) const {
        // In radial mode a particle is positioned opposite its angle.
        const Range angle = to_clockwise(read_range("angle"));
        emitter.direction = {angle.min + 180, angle.max + 180};
        emitter.orbit = to_clockwise(read_range("rotatePerSecond"));
        emitter.orbit_radius = read_range("maxRadius");
        emitter.end_radius = read_end_range("minRadius");
    }

    void read_appearance(Emitter& emitter) const {
        emitter.size = read_range("startParticleSize");
        emitter.end_size = read_end_range("finishParticleSize");
        emitter.angle = read_range("rotationStart");
        if (emitter.angle != Range{} || read_range("rotationEnd") != Range{})
            emitter.end_angle = read_range("rotationEnd");
        if (values_.get_number("rotationIsDir") != 0 && values_.get_number("emitterType") != 1) {
            // The direction replaces the starting rotation, and the change of rotation stays.
            emitter.align = true;
            if (emitter.end_angle)
                emitter.end_angle = Range{emitter.end_angle->min - emitter.angle.max,
                                          emitter.end_angle->max - emitter.angle.min};
            emitter.angle = {};
        }
        emitter.color = read_color_range("startColor");
        emitter.end_color = read_color_range("finishColor");
        emitter.color_mix = values_.is_plist() ? ColorMix::clamped_channels : ColorMix::channels;
    }

    /// In a .pex, the size is the width and the texture keeps its shape. In a .plist, quads are square.
    void keep_texture_aspect(Emitter& emitter) const {
        if (values_.is_plist() || !emitter.texture.image) return;
        const glm::vec2 texture_size(emitter.texture.image->size());
        emitter.aspect = texture_size.x / texture_size.y;
        const auto to_height = [&](Range width) {
            return Range{width.min / emitter.aspect, width.max / emitter.aspect};
        };
        emitter.size = to_height(emitter.size);
        emitter.end_size = emitter.end_size.transform(to_height);
    }

    /// The files assume an opaque framebuffer, where the destination alpha is always 1.
    [[nodiscard]] BlendFactor read_blend_factor(const char* key) const {
        using enum BlendFactor;
        // Those from 2 to 10 are Cocos Creator's, and the rest OpenGL's.
        constexpr auto codes = std::to_array<std::pair<float, BlendFactor>>({{0, zero},
                                                                             {1, one},
                                                                             {2, source_alpha},
                                                                             {3, one},
                                                                             {4, one_minus_source_alpha},
                                                                             {5, zero},
                                                                             {6, source_color},
                                                                             {7, target_color},
                                                                             {8, one_minus_source_color},
                                                                             {9, one_minus_target_color},
                                                                             {10, zero},
                                                                             {768, source_color},
                                                                             {769, one_minus_source_color},
                                                                             {770, source_alpha},
                                                                             {771, one_minus_source_alpha},
                                                                             {772, one},
                                                                             {773, zero},
                                                                             {774, target_color},
                                                                             {775, one_minus_target_color},
                                                                             {776, zero}});
        const auto* found =
            std::ranges::find(codes, values_.get_number(key), &decltype(codes)::value_type::first);
        if (found != codes.end()) return found->second;
        throw Error(
            std::format("{}:{}: {} cannot be {}. Give an OpenGL blend factor (0, 1, or 768 to 776) or one of "
                        "Cocos Creator (0 to 10).",
                        path_.string(), values_.get_line(key), key, format_number(values_.get_number(key))));
    }

    void read_blend(Emitter& emitter) const {
        // Particle Designer premultiplies the particle color for this pair only.
        if (values_.get_number("blendFuncSource") == 1 &&
            read_blend_factor("blendFuncDestination") == BlendFactor::one_minus_source_alpha) {
            emitter.blend = Blend::alpha;
            return;
        }
        emitter.blend = Blend::custom;
        emitter.source_factor = read_blend_factor("blendFuncSource");
        emitter.target_factor = read_blend_factor("blendFuncDestination");
    }

    [[nodiscard]] EffectImage load_texture() const {
        const std::string_view name = values_.get_text("textureFileName");
        // The name may include a directory on the author's machine.
        const fs::path named_path = resolve_file_name(path_.parent_path(), name);
        const fs::path sibling_path = resolve_file_name(path_.parent_path(), named_path.filename().string());
        std::error_code error;
        const fs::path& file = !is_regular_file(named_path, error) && is_regular_file(sibling_path, error)
                                   ? sibling_path
                                   : named_path;
        // Prefer the file: artists replace it without updating the embedded copy.
        if (const std::string_view data = values_.get_text("textureImageData");
            !data.empty() && !is_regular_file(file, error)) {
            return with_line_context(path_.string(), values_.get_line("textureImageData"),
                                     [&] { return decode_embedded_image(data); });
        }
        if (name.empty()) return {};
        return with_line_context(path_.string(), values_.get_line("textureFileName"),
                                 [&] { return load_effect_image(file); });
    }

    const DesignerValues& values_;
    const fs::path& path_;
    bool y_up_;
};

}  // namespace

Effect import_particle_designer(std::string_view bytes, const fs::path& path) {
    const DesignerValues values(bytes, path.string());
    if (!values.contains("maxParticles")) {
        throw Error(std::format(
            "{}:1: there is no maxParticles, so this is not a particle effect. Check that it is the right "
            "file.",
            path.string()));
    }
    Effect effect{{Importer(values, path).read_emitter()}};
    try {
        validate(effect);
    } catch (const PropertyError& error) {
        const char* source = get_source_key(error.key);
        throw Error(std::format("{}:{}: {} is out of range: {}", path.string(), values.get_line(source),
                                source, error.what()));
    }
    return effect;
}

}  // namespace bulkkot
