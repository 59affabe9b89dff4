#include "game/fireworks/show_generator.hpp"

#include <array>

#include "game/presets.hpp"

namespace game {
namespace {

constexpr std::array<glm::vec3, 7> shell_colors{{
    {1.0F, 0.13F, 0.12F},  // strontium red
    {0.2F, 0.9F, 0.3F},    // barium green
    {0.58F, 0.22F, 1.0F},  // violet
    {1.0F, 0.6F, 0.18F},   // sodium gold
    {0.16F, 0.36F, 1.0F},  // copper blue
    {1.0F, 0.22F, 0.52F},  // pink
    {0.2F, 0.75F, 0.9F},   // turquoise
}};

constexpr std::array spherical_shells{"peony", "chrysanthemum", "pistil"};
constexpr std::array special_shells{"ring", "crossette", "strobe", "crackle", "horsetail", "palm"};

/// Generates one act, whose patterns add up to `beats_per_act` shells.
class ShowGenerator {
public:
    ShowGenerator(std::string_view seed, std::int64_t act_index)
        : random_(seed, "act " + std::to_string(act_index)),
          color_index_(random_.next_below(shell_colors.size())),
          x_fraction_(random_.uniform()) {
        random_.shuffle(std::span(special_shells_.data(), special_shells_.size()));
    }

    std::vector<Launch> generate() {
        add_singles(12, 1.05);
        add_fan(5, 2);
        add_pair("palm", 0.2F, 1, 3.5);
        add_singles(10, 1);
        add_center_shell("willow", 4.5);
        add_sweep(7, 2.4);
        add_pair(pick_special_shell(), 0.25F, 0.85F, 3.4);
        add_pair("heart", 0.34F, 0.62F, 0.8);
        add_center_shell("text", 5);
        add_singles(12, 0.9);
        add_pair("horsetail", 0.32F, 0.9F, 1);
        add_center_shell("brocade", 4.5);
        add_sweep(7, 2);
        add_pair("crossette", 0.22F, 0.9F, 3);
        add_pair("strobe", 0.3F, 0.9F, 1);
        add_center_shell("pistil", 3.5);
        add_singles(12, 0.8);
        add_pair("willow", 0.27F, 0.95F, 5.5);
        add_singles(6, 0.9);
        add_sweep(7, 2.5);
        add_finale();
        return std::move(launches_);
    }

private:
    glm::vec3 pick_color() {
        return shell_colors[color_index_ = (color_index_ + 1 + random_.next_below(2)) % shell_colors.size()];
    }
    const char* pick_special_shell() {
        return special_shells_[special_shell_index_++ % special_shells_.size()];
    }
    const char* pick_spherical_shell() {
        return spherical_shells[random_.next_below(spherical_shells.size())];
    }

    /// A large horizontal step keeps a shell from overlapping the previous one.
    glm::vec2 pick_position() {
        x_fraction_ = glm::fract(x_fraction_ + random_.uniform(0.3F, 0.5F));
        return {glm::mix(0.15F, 0.85F, x_fraction_), random_.uniform(0.24F, 0.48F)};
    }

    void add_launch(const char* shell, glm::vec2 position, glm::vec3 color, float scale, double delay_after) {
        launches_.push_back({beat_,
                             {.shell = shell,
                              .position = position,
                              .color = color,
                              .scale = scale,
                              .seed = random_.next_uint32()}});
        beat_ += delay_after;
    }

    void add_singles(int count, double interval) {
        for (int i = 0; i < count; ++i) {
            const char* shell = i % 2 == 0 ? pick_spherical_shell() : pick_special_shell();
            const glm::vec2 position = pick_position();
            const glm::vec3 color = pick_color();
            add_launch(shell, position, color, random_.uniform(0.75F, 1.05F), interval);
        }
    }

    void add_pair(const char* shell, float x_offset, float scale, double delay_after) {
        const glm::vec3 color = pick_color();
        add_launch(shell, {0.5F - x_offset, 0.34F}, color, scale, 0);
        add_launch(shell, {0.5F + x_offset, 0.34F}, color, scale, delay_after);
    }

    void add_center_shell(const char* shell, double delay_after) {
        add_launch(shell, {0.5F, 0.3F}, pick_color(), 1.15F, delay_after);
    }

    void add_fan(int count, double delay_after) {
        const glm::vec3 color = pick_color();
        for (int i = 0; i < count; ++i) {
            const float side = 2 * static_cast<float>(i) / static_cast<float>(count - 1) - 1;
            add_launch("comet", {0.5F + 0.34F * side, 0.2F + 0.16F * side * side}, color, 1, 0.15);
        }
        beat_ += delay_after;
    }

    void add_sweep(int count, double delay_after) {
        const char* shell = pick_spherical_shell();
        const float signed_width = random_.chance(0.5F) ? 0.74F : -0.74F;
        for (int i = 0; i < count; ++i) {
            const float fraction = static_cast<float>(i) / static_cast<float>(count - 1) - 0.5F;
            add_launch(shell, {0.5F + signed_width * fraction, 0.28F + 0.6F * fraction * fraction},
                       pick_color(), 0.62F, 0.4);
        }
        beat_ += delay_after;
    }

    void add_finale() {
        constexpr int barrage_count = 40;
        constexpr double last_volley_beat = beats_per_act - 7;
        constexpr double start_beat = last_volley_beat - 19;
        // Scales the earlier launches in time, so that they end at `start_beat`.
        for (Launch& earlier : launches_) earlier.beat *= start_beat / beat_;
        beat_ = start_beat;
        add_fan(5, 0.5);
        // The intervals decrease linearly to half of `first_interval`.
        const double first_interval = (last_volley_beat - beat_) / (0.75 * barrage_count);
        for (int i = 0; i < barrage_count; ++i) {
            const char* shell = i % 4 == 3 ? pick_special_shell() : pick_spherical_shell();
            const glm::vec2 position = pick_position();
            const glm::vec3 color = pick_color();
            add_launch(shell, position, color, random_.uniform(0.75F, 1.15F),
                       first_interval * (1 - 0.5 * i / barrage_count));
        }
        beat_ = last_volley_beat;
        add_pair("crackle", 0.38F, 0.9F, 0.2);
        add_pair("brocade", 0.22F, 1.05F, 0.3);
        add_center_shell("willow", 0);
    }

    bulkkot::Random random_;
    std::size_t color_index_;
    /// From 0 to 1.
    float x_fraction_;
    std::remove_const_t<decltype(special_shells)> special_shells_ = special_shells;
    std::size_t special_shell_index_ = 0;
    double beat_ = 0;
    std::vector<Launch> launches_;
};

}  // namespace

std::vector<Launch> generate_act(std::string_view seed, std::int64_t act_index) {
    return ShowGenerator(seed, act_index).generate();
}

glm::vec3 pick_random_color(bulkkot::Random& random) {
    return shell_colors[random.next_below(shell_colors.size())];
}

}  // namespace game
