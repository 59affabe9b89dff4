#include "game/fireworks/view/backdrop.hpp"

#include <algorithm>

#include "bulkkot/core/random.hpp"

namespace game {
namespace {

using bulkkot::rgb;

constexpr int haze_steps = 256;
constexpr float haze_height_fraction = 0.6F;

/// A vertical gradient of sky glow, from transparent at the top to opaque at the horizon.
bulkkot::Image create_haze_image() {
    return bulkkot::generate_image({1, haze_steps}, [](glm::ivec2 pixel) {
        const float depth = static_cast<float>(pixel.y) / (haze_steps - 1);
        return bulkkot::Pixel(glm::mix(rgb(0x121A4C, 0), rgb(0x30264C), depth * depth) * 255.0F + 0.5F);
    });
}

void draw_windows(bulkkot::Canvas& canvas, const bulkkot::Rect& wall, float scale, bulkkot::Random& random) {
    const glm::vec2 pitch = glm::vec2(7, 9) * scale;
    const glm::ivec2 window_counts(wall.size() / pitch - 0.6F);
    const glm::vec2 origin(wall.get_center().x - pitch.x * static_cast<float>(window_counts.x - 1) / 2,
                           wall.min.y + pitch.y);
    for (int window_index = 0; window_index < window_counts.x * window_counts.y; ++window_index) {
        if (!random.chance(0.2F)) continue;
        const int row = window_index / window_counts.x;
        const glm::vec2 center = origin + pitch * glm::vec2(window_index % window_counts.x, row);
        canvas.box({center - pitch * 0.2F, center + pitch * 0.2F}, 0,
                   {rgb(0xFFCE85, random.uniform(0.2F, 0.75F))});
    }
}

/// Returns the total light at `position`, compressed so that every channel is below 1.
glm::vec3 sample_light(glm::vec2 position, std::span<const Light> lights, float radius) {
    glm::vec3 sum{};
    for (const Light& light : lights) {
        const glm::vec2 offset = (light.position - position) / radius;
        sum += light.color / (1 + glm::dot(offset, offset));
    }
    return sum / (1 + std::max({sum.r, sum.g, sum.b}));
}

bulkkot::Color add_light(bulkkot::Color color, glm::vec3 light) {
    return color + bulkkot::Color(light, 0);
}

struct BuildingLayer {
    const char* seed;
    bulkkot::Color color;
    float max_height;
    /// The fraction of the incident light that the walls reflect.
    float reflectance;
    bool has_windows;
};

void draw_building_layer(bulkkot::Canvas& canvas, const BuildingLayer& layer, std::span<const Light> lights) {
    const glm::vec2 size = canvas.view().size;
    const float scale = std::max(size.y, 180.0F) / 720;
    bulkkot::Random random(layer.seed);
    for (float left = 0; left < size.x;) {
        const float right = std::ceil(left + random.uniform(24, 58) * scale);
        const float height_fraction = random.uniform();
        const float top =
            std::round(size.y - layer.max_height * (0.3F + 0.7F * height_fraction * height_fraction) * scale);
        const float center_x = (left + right) / 2;
        const auto sample_light_at_offset = [&](float x_offset) {
            return sample_light({center_x + x_offset * scale, top}, lights, 380 * scale);
        };
        const bulkkot::Color wall = add_light(layer.color, sample_light_at_offset(0) * layer.reflectance);
        canvas.box({{left, top}, {right, size.y}}, 0, {wall});
        if (height_fraction > 0.88F)
            canvas.line({center_x, top}, {center_x, top - 16 * scale}, 2 * scale, {wall});

        // The roof and the side that faces the bursts are brighter.
        const float edge_width = std::max(std::round(1.5F * scale), 1.0F);
        const glm::vec3 light_gradient = sample_light_at_offset(220) - sample_light_at_offset(-220);
        canvas.box({{left, top}, {left + 2 * edge_width, size.y}}, 0,
                   {add_light(wall, glm::max(-light_gradient, 0.0F) * 0.7F)});
        canvas.box({{right - 2 * edge_width, top}, {right, size.y}}, 0,
                   {add_light(wall, glm::max(light_gradient, 0.0F) * 0.7F)});
        canvas.box({{left, top}, {right, top + edge_width}}, 0,
                   {add_light(wall, sample_light_at_offset(0) * 0.55F)});
        if (layer.has_windows) draw_windows(canvas, {{left, top}, {right, size.y}}, scale, random);
        left = right;
    }
}

}  // namespace

Backdrop::Backdrop(bulkkot::Atlas& atlas)
    : haze_(atlas.add(create_haze_image(),
                      {.pivot = {0, 1}, .filter = bulkkot::Filter::nearest, .shrinks = false})) {}

void Backdrop::draw_sky(bulkkot::Canvas& canvas, std::span<const Light> lights) const {
    const glm::vec2 size = canvas.view().size;
    canvas.set_background(add_light(rgb(0x04050E), sample_light(size / 2.0F, lights, 2 * size.x) * 0.075F));
    bulkkot::Random random("stars");
    for (int star = 0; star < 170; ++star) {
        const glm::vec2 position{random.uniform(), random.uniform(0, 0.85F)};
        const float magnitude = random.uniform();
        canvas.disc(position * size, 0.6F + 0.5F * magnitude,
                    {rgb(0xCFD9FF, 0.12F + 0.45F * magnitude * magnitude)});
    }
    canvas.draw(haze_,
                {.position = {0, size.y}, .scale = size * glm::vec2(1, haze_height_fraction) / haze_.size});
}

void Backdrop::draw_skyline(bulkkot::Canvas& canvas, std::span<const Light> lights) {
    draw_building_layer(canvas, {"far", rgb(0x14132C), 118, 0.26F, false}, lights);
    draw_building_layer(canvas, {"near", rgb(0x070711), 84, 0.13F, true}, lights);
}

}  // namespace game
