#include "bulkkot/particles/effect.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/particles/emission_schedule.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "particles/sub_emitter_chain.hpp"

namespace bulkkot {
namespace {

constexpr double max_particles = 50'000'000;
constexpr double max_stepped_particles = 10'000'000;
/// Bounds the simulation work of a seek.
constexpr double max_stepped_seconds = 40'000'000;
constexpr double max_descendants = 10'000'000;
/// The shader indexes trail births with an int.
constexpr double max_trail_births = 1'000'000'000;

/// The resources that one play needs, summed over the emitters validated so far.
struct Totals {
    double particles = 0;
    PlayCost cost;
};

/// Validates one emitter. Each error names the invalid key.
class EmitterValidator {
public:
    EmitterValidator(const Effect& effect, std::size_t index)
        : effect_(effect), index_(index), emitter_(effect.emitters[index]) {}

    void check_values() const {
        for (const EmitterProperty& property : get_emitter_properties()) {
            const PropertyValue value = property.get_value(emitter_);
            if (!property.accepts(value))
                require(false, property.name, "{} cannot be {}. Give {}.", property.name,
                        to_printable(format_value(value)), property.describe_values());
            require(!emitter_.is_child() || !property.is_root_only || value == property.default_value,
                    property.name, "{} is for root emitters only. Remove it, or remove parent.",
                    property.name);
            if (property.image == nullptr || !(emitter_.*property.image).image) continue;
            const glm::ivec2 size = (emitter_.*property.image).image->size();
            require(glm::clamp(size, 1, EmitterProperty::max_image_side) == size, property.name,
                    "{} cannot be an image of {}x{}. Give an image of up to {} px a side.", property.name,
                    size.x, size.y, EmitterProperty::max_image_side);
        }
        require(emitter_.shape != Shape::picture || emitter_.picture.image, "shape",
                "shape is 'picture', but picture is not set. Set it to an image file.");
        require(emitter_.pool == 0 || (emitter_.burst == 0 && emitter_.spacing == 0), "pool",
                "pool limits only the particles from rate. Remove pool, or remove burst and spacing.");
        require(!emitter_.has_orbit() || !emitter_.is_stepped(), "orbit",
                "orbit cannot be combined with stepped forces. Use tangential instead.");
        if (const auto& texture = emitter_.texture.image) {
            require(glm::all(glm::lessThanEqual(emitter_.frames, texture->size())), "frames",
                    "frames cannot be [{}, {}] for a texture of {}x{}. Give at most one frame per pixel.",
                    emitter_.frames.x, emitter_.frames.y, texture->size().x, texture->size().y);
        }
    }

    void check_name() const {
        const auto first = std::ranges::find(effect_.emitters, emitter_.name, &Emitter::name);
        require(emitter_.name.empty() || &*first == &emitter_, "name",
                "two emitters are named '{}'. Rename one.", to_printable(emitter_.name));
        if (!emitter_.is_child()) return;
        std::vector<std::string> names;
        for (const Emitter& other : effect_.emitters) {
            if (other.name == emitter_.parent) return;
            if (!other.name.empty() && &other != &emitter_) names.push_back(other.name);
        }
        require(false, "parent", "no emitter is named '{}'. {}", to_printable(emitter_.parent),
                names.empty() ? "Give the parent a name."
                              : "Did you mean " + find_closest_match(emitter_.parent, names) + "?");
    }

    void check_for_cycle() const {
        const Emitter* ancestor = &emitter_;
        for (std::size_t i = 0; i < effect_.emitters.size() && ancestor->is_child(); ++i) {
            ancestor = &get_parent(effect_, *ancestor);
            require(ancestor != &emitter_, "parent", "'{}' is its own ancestor. Give it another parent.",
                    to_printable(emitter_.name));
        }
    }

    void check_as_child() const {
        if (!emitter_.is_child()) return;
        const SubEmitterChain chain(effect_, index_);
        require(chain.get_depth() <= Effect::max_depth, "parent",
                "children can be nested {} deep, and this one is at depth {}. Choose a parent closer to the "
                "root.",
                Effect::max_depth, chain.get_depth());
        require(
            !get_parent(effect_, emitter_).is_stepped(), "parent",
            "'{}' has stepped forces, and only closed-form particles can have children. Remove those forces.",
            to_printable(emitter_.parent));
        require(std::ranges::count_if(chain.get_levels(), &Emitter::has_shape_points) <= 1, "shape",
                "an ancestor's shape is already picture or text, and only one emitter in a chain may use "
                "those. Use another shape.");
        const bool is_trail = emitter_.trigger == Trigger::path;
        require(!is_trail || emitter_.burst == 0, "burst",
                "burst must be 0 when trigger is path. Give rate, or set trigger to birth or death.");
        require(is_trail || emitter_.rate == 0, "rate",
                "rate must be 0 when trigger is birth or death. Give burst, or set trigger to path.");
    }

    void check_count(Totals& totals) const {
        const SubEmitterChain chain(effect_, index_);
        const double descendants = chain.count_slots_per_root();
        const double count = chain.count_max_roots() * descendants;
        const std::string_view key = emitter_.rate > 0 ? "rate" : "burst";
        const auto check_limit = [&](double amount, double limit, const char* description) {
            require(amount <= limit, key, "this makes {:.3g} {}, and the limit is {}. Lower {} or life.",
                    amount, description, format_thousands(std::llround(limit)), key);
        };
        check_limit(descendants, max_descendants, "descendants per root particle");
        if (emitter_.is_stepped()) {
            check_limit(count, max_stepped_particles, "stepped particles at once");
            check_limit(count * emitter_.life.max, max_stepped_seconds,
                        "seconds of life in stepped particles at once");
        }
        check_limit(totals.particles += count, max_particles, "particles at once in the effect");
        if (emitter_.is_child()) {
            const float spawn_seconds =
                std::min(get_parent(effect_, emitter_).life.max, emitter_.duration.value_or(INFINITY));
            return check_limit(double{emitter_.rate} * spawn_seconds, max_trail_births,
                               "births along one trail");
        }
        totals.cost += estimate_cost(emitter_, EmissionSchedule(effect_, emitter_));
        check_limit(totals.cost.pooled_rate, PlayCost::max_pooled_rate,
                    "births per second into the effect's pools");
        check_limit(totals.cost.record_count, PlayCost::max_record_count,
                    "bursts, loops and pooled births at once in the effect");
    }

private:
    template <class... Args>
    void require(bool condition, std::string_view key, std::format_string<Args...> format,
                 Args&&... args) const {
        if (!condition)
            throw PropertyError(index_, key, Error(std::format(format, std::forward<Args>(args)...)));
    }

    const Effect& effect_;
    std::size_t index_;
    const Emitter& emitter_;
};

}  // namespace

void validate(const Effect& effect) {
    if (effect.emitters.size() > Effect::max_emitters) {
        throw PropertyError(
            Effect::max_emitters, "",
            Error(std::format("an effect can have {} emitters. Split it.", Effect::max_emitters)));
    }
    if (!(effect.bloom >= 0 && effect.bloom <= Effect::max_bloom))
        throw Error(std::format("bloom cannot be {}. Give a number from 0 to {}.",
                                format_number(effect.bloom), format_number(Effect::max_bloom)));

    // Each check assumes that the previous one passed for every emitter.
    for (const auto check : {&EmitterValidator::check_values, &EmitterValidator::check_name,
                             &EmitterValidator::check_for_cycle, &EmitterValidator::check_as_child}) {
        for (std::size_t i = 0; i < effect.emitters.size(); ++i) (EmitterValidator(effect, i).*check)();
    }
    Totals totals;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) EmitterValidator(effect, i).check_count(totals);
}

std::vector<std::filesystem::path> list_image_files(const Effect& effect) {
    std::vector<std::filesystem::path> files;
    for (const Emitter& emitter : effect.emitters) {
        for (const EffectImage* image : {&emitter.picture, &emitter.texture}) {
            if (!image->file.empty()) files.push_back(image->file);
        }
    }
    return files;
}

}  // namespace bulkkot
