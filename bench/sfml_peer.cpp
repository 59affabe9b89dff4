// The workloads of docs/performance.md in SFML, with one vertex array and one draw call.
// Usage: sfml_peer sparks|swirl|smoke|sprites COUNT DIAMETER. Prints the median frame time in ms.
#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <random>

namespace {

constexpr float dt = 1 / 60.F;

struct Particle {
    sf::Vector2f position, velocity, origin;
    float age = 0;
    sf::Color tint;
};

float get_fraction(double x) {
    return static_cast<float>(x - std::floor(x));
}

void reflect(float& position, float& velocity, float low, float high) {
    if (position >= low && position <= high) return;
    position = 2 * (position < low ? low : high) - position;
    velocity = -velocity;
}

sf::Texture create_disc_texture(bool cutout) {
    sf::Image image;
    image.create(32, 32);
    for (unsigned y = 0; y < 32; ++y) {
        for (unsigned x = 0; x < 32; ++x) {
            const double weight = std::max(0.0, 1 - std::pow(std::hypot(x - 15.5, y - 15.5) / 16, 2));
            image.setPixel(
                x, y,
                {255, 255, 255,
                 static_cast<sf::Uint8>(std::lround(255 * (cutout ? std::ceil(weight) : weight)))});
        }
    }
    sf::Texture texture;
    texture.loadFromImage(image);
    texture.setSmooth(!cutout);
    return texture;
}

struct Simulation {
    bool is_sprites;
    bool is_swirl;
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every run does the same work.
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit{};

    Particle create_particle(int index, int burst_count) {
        Particle p;
        if (const int k = index + 1; is_sprites) {
            const auto channel = [k](int step) { return static_cast<sf::Uint8>(64 + step * k % 192); };
            p.position = {16 + 1888 * get_fraction(0.7548777 * k), 16 + 1048 * get_fraction(0.5698403 * k)};
            p.velocity = {400 * get_fraction(0.618034 * k) - 200, 400 * get_fraction(0.4142136 * k) - 200};
            p.tint = {channel(37), channel(101), channel(59)};
        } else {
            const int burst = index / 2000;
            p.origin = {300 + 1320 * get_fraction(0.7548777 * (burst + 1)),
                        300 + 400 * get_fraction(0.5698403 * (burst + 1))};
            p.age = static_cast<float>(2 * (burst + 0.5) / burst_count);
            respawn(p);
        }
        return p;
    }

    void respawn(Particle& p) {
        const float angle = 6.2831853F * unit(random);
        const float speed = 300 * unit(random);
        p.position = p.origin;
        p.velocity = {speed * std::cos(angle), speed * std::sin(angle)};
    }

    void update_particle(Particle& p) {
        if (!is_sprites) {
            sf::Vector2f force = sf::Vector2f(0, 60) - p.velocity;
            if (const auto d = p.position - p.origin; is_swirl)
                force += sf::Vector2f(-d.y, d.x) * (400 / std::sqrt(d.x * d.x + d.y * d.y + 1e-6F));
            p.velocity += force * dt;
            p.age += dt;
            if (p.age >= 2) {
                p.age -= 2;
                respawn(p);
            }
        }
        p.position += p.velocity * dt;
        if (is_sprites) {
            reflect(p.position.x, p.velocity.x, 16, 1904);
            reflect(p.position.y, p.velocity.y, 16, 1064);
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const std::string workload = argv[1];
    const int count = std::stoi(argv[2]);
    const float radius = std::stof(argv[3]) / 2;
    Simulation simulation{workload == "sprites", workload == "swirl"};
    sf::RenderTexture target;
    target.create(1920, 1080);
    const sf::Texture texture = create_disc_texture(simulation.is_sprites);

    std::vector<Particle> particles(static_cast<std::size_t>(count));
    for (int index = 0; Particle & p : particles)
        p = simulation.create_particle(index++, (count + 1999) / 2000);
    for (int frame = 0; frame < 120; ++frame) {
        for (Particle& p : particles) simulation.update_particle(p);
    }

    std::vector<sf::Vertex> quads(4 * particles.size());
    sf::RenderStates states(simulation.is_sprites || workload == "smoke" ? sf::BlendAlpha : sf::BlendAdd);
    states.texture = &texture;
    std::vector<double> frame_times_ms;
    for (int frame = 0; frame < (count > 50000 ? 7 : 31); ++frame) {
        const auto start = std::chrono::steady_clock::now();
        target.clear();
        for (auto quad = quads.begin(); Particle & p : particles) {
            const sf::Color tint =
                simulation.is_sprites
                    ? p.tint
                    : sf::Color(255, 153, 77, static_cast<sf::Uint8>(std::lround(64 * (1 - p.age / 2))));
            *quad++ = {p.position + sf::Vector2f(-radius, -radius), tint, {0, 0}};
            *quad++ = {p.position + sf::Vector2f(radius, -radius), tint, {32, 0}};
            *quad++ = {p.position + sf::Vector2f(radius, radius), tint, {32, 32}};
            *quad++ = {p.position + sf::Vector2f(-radius, radius), tint, {0, 32}};
            simulation.update_particle(p);
        }
        target.draw(quads.data(), quads.size(), sf::Quads, states);
        target.display();
        glFinish();
        if (frame > 1)
            frame_times_ms.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(frame_times_ms);
    std::cout << frame_times_ms[frame_times_ms.size() / 2] << '\n';
}
