#pragma once

#include "bulkkot/io/parameters.hpp"
#include "bulkkot/particles/emitter_properties.hpp"
#include "game/presets.hpp"

namespace game {

inline std::vector<std::string> get_shell_choices() {
    std::vector<std::string> choices{"any"};
    choices.insert(choices.end(), shell_names.begin(), shell_names.end());
    return choices;
}

/// The shell files are written for the reference values. Each parameter scales every shell by its ratio to
/// its reference value.
struct FireworksTuning {
    static constexpr int reference_sparks = 2000;
    static constexpr float reference_speed = 300;
    static constexpr float reference_life = 1.7F;
    static constexpr float reference_size = 3;
    static constexpr float reference_drag = 1.2F;
    static constexpr float reference_gravity = 54;

    bulkkot::Parameters::Group group;

    // clang-format off
    std::string& shell = group.add("shell", std::string("any"), {.help = "The shell that a click launches.", .choices = get_shell_choices()});
    std::string& text = group.add("text", std::string("불꽃"), {0, bulkkot::EmitterProperty::max_text_bytes, "", "The text of the text shell."});
    float& launch_rate = group.add("launch_rate", 2.5F, {0, 60, "/s", "Mean shells launched per second; 0 disables automatic launches."});
    int& sparks = group.add("sparks", reference_sparks, {1, 1'000'000, "", "Particle count of a basic shell. Other shells scale in proportion."});
    float& speed = group.add("speed", reference_speed, {0, 1200, "px/s", "Initial star speed of a basic shell, in a scene 720 px high."});
    float& life = group.add("life", reference_life, {0.2, 8, "s", "Star lifetime of a basic shell."});
    float& size = group.add("size", reference_size, {1, 16, "px", "The diameter of a spark."});
    float& drag = group.add("drag", reference_drag, {0, 6, "/s", "Drag coefficient of a star."});
    float& gravity = group.add("gravity", reference_gravity, {0, 500, "px/s²", "Downward acceleration of a star."});
    float& bloom = group.add("bloom", 1.0F, {0, bulkkot::Effect::max_bloom, "", "Bloom strength."});
    int& spark_limit = group.add("spark_limit", 5'000'000, {10'000, 100'000'000, "", "The window thins bursts to keep the live particle count within this limit."});
    // clang-format on
};

}  // namespace game
