#include "game/effect_editor/emitter_list.hpp"

#include <algorithm>
#include <format>

#include "bulkkot/particles/emitter_properties.hpp"
#include "game/presets.hpp"

namespace game {
namespace {

using bulkkot::Effect;
using bulkkot::Emitter;

std::string find_unused_name(const Effect& effect, const std::string& preferred_name) {
    std::string name = preferred_name;
    for (int suffix = 2; std::ranges::find(effect.emitters, name, &Emitter::name) != effect.emitters.end();
         ++suffix)
        name = std::format("{} {}", preferred_name, suffix);
    return name;
}

std::size_t append_emitter(Effect& effect, Emitter emitter) {
    emitter.name = find_unused_name(effect, emitter.name.empty() ? "emitter" : emitter.name);
    effect.emitters.push_back(std::move(emitter));
    return effect.emitters.size() - 1;
}

void adapt_to_parent(Emitter& child) {
    for (const bulkkot::EmitterProperty& property : bulkkot::get_emitter_properties()) {
        if (property.is_root_only) property.set_value(child, property.default_value);
    }
    const bool trail = child.trigger == bulkkot::Trigger::path;
    if (trail && child.rate == 0) child.rate = 30;
    if (!trail && child.burst == 0) child.burst = 8;
    if (trail) {
        child.burst = 0;
    } else {
        child.rate = 0;
    }
}

void adapt_to_shape(Emitter& emitter) {
    if (emitter.extent == glm::vec2() && emitter.expand == bulkkot::Range{}) emitter.extent = {100, 100};
    if (emitter.shape == bulkkot::Shape::text && emitter.text.empty()) emitter.text = "Hello";
    if (emitter.shape == bulkkot::Shape::picture && !emitter.picture.image)
        emitter.picture = load_preset("heart").emitters.front().picture;
}

}  // namespace

std::vector<const Emitter*> list_ancestors(const Effect& effect, std::size_t index) {
    std::vector<const Emitter*> ancestors;
    for (const Emitter* emitter = &effect.emitters[index]; emitter->is_child();)
        ancestors.push_back(emitter = &get_parent(effect, *emitter));
    return ancestors;
}

std::size_t add_emitter(Effect& effect) {
    return append_emitter(
        effect, {.name = "sparks", .rate = 100, .speed = {60, 160}, .alpha_curve = {{0, 1}, {1, 0}}});
}

std::size_t add_child(Effect& effect, std::size_t parent) {
    if (effect.emitters[parent].name.empty())
        effect.emitters[parent].name = find_unused_name(effect, "emitter");
    return append_emitter(effect, {.name = "trail",
                                   .parent = effect.emitters[parent].name,
                                   .rate = 30,
                                   .life = {0.5F},
                                   .speed = {0, 15},
                                   .size = {2.5F},
                                   .alpha_curve = {{0, 1}, {1, 0}}});
}

std::size_t copy_emitter(Effect& effect, std::size_t index) {
    return append_emitter(effect, effect.emitters[index]);
}

std::size_t remove_emitter(Effect& effect, std::size_t index) {
    std::vector<Emitter> remaining;
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        if (i != index && !std::ranges::contains(list_ancestors(effect, i), &effect.emitters[index]))
            remaining.push_back(effect.emitters[i]);
    }
    if (remaining.empty()) throw bulkkot::Error("An effect needs at least one emitter. Add another first.");
    effect.emitters = std::move(remaining);
    return std::min(index, effect.emitters.size() - 1);
}

void replace_emitter(Effect& effect, std::size_t index, Emitter edited) {
    const Emitter previous = effect.emitters[index];
    if (edited.is_child() && (edited.parent != previous.parent || edited.trigger != previous.trigger))
        adapt_to_parent(edited);
    if (edited.shape != previous.shape && edited.shape != bulkkot::Shape::point) adapt_to_shape(edited);
    for (Emitter& other : effect.emitters) {
        if (other.is_child() && other.parent == previous.name && !edited.name.empty())
            other.parent = edited.name;
    }
    effect.emitters[index] = std::move(edited);
}

}  // namespace game
