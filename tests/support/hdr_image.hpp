#pragma once

#include "tests/support/render_fixture.hpp"

namespace test {

/// Not a multiple of the splat tile size, so that partial tiles are tested.
inline constexpr glm::ivec2 hdr_image_size{301, 203};
inline constexpr glm::dvec2 hdr_image_center{150, 100};

/// The floating-point pixels of a target of `hdr_image_size`.
struct HdrImage {
    std::vector<bulkkot::Color> pixels;
    bulkkot::DrawStats stats{};

    [[nodiscard]] bulkkot::Color get_pixel(glm::ivec2 position) const {
        return pixels[static_cast<unsigned>(position.y * hdr_image_size.x + position.x)];
    }

    [[nodiscard]] glm::dvec3 get_sum() const {
        glm::dvec3 sum{};
        for (const bulkkot::Color& pixel : pixels) sum += glm::dvec3(pixel);
        return sum;
    }

    /// The mean of `measure(position)`, weighted by the red channel.
    [[nodiscard]] auto get_weighted_mean(const auto& measure) const {
        decltype(measure(glm::dvec2())) sum{};
        for (int i = 0; const bulkkot::Color& pixel : pixels) {
            const int row = i / hdr_image_size.x;
            if (pixel.r != 0) sum += measure(glm::dvec2(i % hdr_image_size.x, row) + 0.5) * double{pixel.r};
            ++i;
        }
        return sum / get_sum().r;
    }

    [[nodiscard]] glm::dvec2 get_centroid() const {
        return get_weighted_mean([](glm::dvec2 position) { return position; });
    }

    /// The standard deviation of position along each axis, weighted by the red channel.
    [[nodiscard]] glm::dvec2 get_standard_deviation() const {
        const glm::dvec2 centroid = get_centroid();
        return glm::sqrt(get_weighted_mean(
            [centroid](glm::dvec2 position) { return (position - centroid) * (position - centroid); }));
    }

    /// The number of white soft discs of `diameter` that has the same sum of the red channel.
    [[nodiscard]] double estimate_disc_count(double diameter) const {
        return get_sum().r / (bulkkot::pi * diameter * diameter / 8);
    }
};

inline bulkkot::ParticleSystem create_particle_system(std::vector<bulkkot::Emitter> emitters,
                                                      std::initializer_list<bulkkot::Play> plays = {
                                                          {.position = hdr_image_center}}) {
    bulkkot::ParticleSystem system({std::move(emitters)});
    for (const bulkkot::Play& play : plays) system.play(play);
    return system;
}

inline HdrImage render_particles(RenderFixture& fixture, bulkkot::ParticleSystem& system,
                                 bulkkot::Duration time, float pixel_ratio = 1) {
    system.advance(time, time);
    const bulkkot::DrawStats stats =
        fixture.draw([&](bulkkot::Canvas& canvas) { canvas.draw(system); }, time, pixel_ratio);
    return {read_float_pixels(fixture.target.get_surface()), stats};
}

}  // namespace test
