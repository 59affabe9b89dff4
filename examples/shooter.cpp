// A whole small game: a menu, a ship that a camera follows, swarms that burst in chains, and a score.
#include <bulkkot/bulkkot.hpp>

#include <utility>

namespace {

using namespace bulkkot;
using namespace std::chrono_literals;

constexpr float arena = 1400;
constexpr Color gold = rgb(0xFFD166);

struct Body {
    Smooth<glm::vec2> position;
    glm::vec2 velocity{};
    /// It is removed at this time.
    Duration expiry_time = Duration::max();
};

bool is_within(const Body& one, const Body& other, float radius) {
    return glm::distance(one.position.value(), other.position.value()) < radius;
}

Effect create_explosion() {
    return {{{.burst = 160,
              .life = {0.3F, 0.9F},
              .speed = {20, 420},
              .drag = 3,
              .size = {2, 4},
              .gradient = {{0, {1, 0.9F, 0.6F}}, {0.4F, {1, 0.4F, 0.2F}}, {1, {0.5F, 0.1F, 0.4F}}},
              .alpha_curve = {{0.3F, 1}, {1, 0}}},
             {.burst = 1,
              .life = {0.25F},
              .size = {110},
              .color = {rgb(0xFF9050, 0.6F)},
              .alpha_curve = {{0, 1}, {1, 0}}}}};
}

Effect create_exhaust() {
    return {{{.rate = 500,
              .life = {0.2F, 0.5F},
              .speed = {120, 260},
              .direction = {168, 192},
              .size = {5},
              .color = {rgb(0x58B8FF, 0.6F)},
              .alpha_curve = {{0, 1}, {1, 0}}}}};
}

class Shooter final : public Scene {
public:
    Shooter(App& app, const int& swarm, const SceneContext& context)
        : app_(&app), swarm_(&swarm), random_(context.seed) {}

    void update(const Tick& tick) override {
        const Input& input = tick.input;
        if (playing_) {
            update_ship(tick);
            spawn_enemies(tick);
            playing_ = lives_ > 0 && !input.pressed(Key::escape);
        } else if (input.pressed(Key::enter) || input.pressed(Key::pad_start) || !input.clicks.empty()) {
            start();
        } else if (input.pressed(Key::escape)) {
            app_->quit();
        }
        update_combat(tick);
        camera_.move_by(tick, (ship_.position.value() - camera_.value()) * smoothing_per_tick(4));
        trail_.move(engine_, ship_.position.value());
        trail_.turn(engine_, std::atan2(ship_.velocity.y, ship_.velocity.x));
        trail_.set_flow(engine_, playing_ ? 0.1F + glm::length(input.arrows()) : 0);
        for (ParticleSystem* system : {&blasts_, &trail_}) system->advance(tick.start, tick.end());
    }

    void draw(Canvas& canvas) const override {
        const Duration now = canvas.time();
        canvas.set_background(rgb(0x080A1C));
        draw_stars(canvas, camera_.at(now));
        canvas.set_camera(Camera{camera_.at(now)});
        for (int side = 0; side < 96; ++side) {
            const auto corner = [](int number) {
                return direction(pi * static_cast<float>(number) / 48) * (arena + 24);
            };
            canvas.line(corner(side), corner(side + 1), 3, {rgb(0x3A4A8C)});
        }
        canvas.draw(trail_);
        for (const Body& shot : shots_)
            canvas.line(shot.position.at(now), shot.position.at(now) - shot.velocity / 60.0F, 4, {gold});
        for (const Body& enemy : enemies_) {
            canvas.disc(enemy.position.at(now), 14, {rgb(0xE8467C)});
            canvas.disc(enemy.position.at(now) + enemy.velocity / 30.0F, 5, {rgb(0xFFE3EC)});
        }
        if (playing_) draw_ship(canvas, ship_.position.at(now));
        canvas.draw(blasts_);
        canvas.set_camera({});
        draw_hud(canvas);
    }

private:
    void start() {
        for (const Body& enemy : std::exchange(enemies_, {}))
            blasts_.play({.position = enemy.position.value()});
        playing_ = true;
        score_ = 0;
        lives_ = 3;
        spawn_rate_ = 1;
    }

    void update_ship(const Tick& tick) {
        const Input& input = tick.input;
        ship_.velocity += (input.arrows() * 420.0F - ship_.velocity) * smoothing_per_tick(5);
        const glm::vec2 next = ship_.position.value() + ship_.velocity * tick_seconds;
        ship_.position.move_to(tick, next * (arena / std::max(glm::length(next), arena)));

        glm::vec2 aim = input.sticks.right;
        if (input.held && input.pointer)
            aim = Camera{camera_.value()}.to_world(*input.pointer, tick.size) - next;
        const bool fires = aim != glm::vec2() || input.down(Key::space) || input.down(Key::pad_a);
        if (aim == glm::vec2()) aim = input.arrows();
        if (aim != glm::vec2()) heading_ = std::atan2(aim.y, aim.x);
        if (!fires || tick.start < next_shot_time_) return;
        shots_.push_back({Smooth(next), direction(heading_ + random_.uniform(-0.06F, 0.06F)) * 1100.0F,
                          tick.start + 700ms});
        next_shot_time_ = tick.start + 70ms;
    }

    void spawn_enemies(const Tick& tick) {
        spawn_rate_ += tick_seconds / 12;
        if (!random_.chance(spawn_rate_ * tick_seconds * 0.6F) || enemies_.size() > 1500) return;
        const glm::vec2 center =
            ship_.position.value() + direction(random_.uniform(-pi, pi)) * (glm::length(tick.size) / 2 + 100);
        for (int i = 0; i < *swarm_; ++i)
            enemies_.push_back(
                {Smooth(center + direction(random_.uniform(-pi, pi)) * random_.uniform(0, 130))});
    }

    void update_combat(const Tick& tick) {
        const Zone zone = tick.zone("fight");
        for (Body& shot : shots_) shot.position.move_by(tick, shot.velocity * tick_seconds);
        for (Body& enemy : enemies_) {
            const glm::vec2 offset = ship_.position.value() - enemy.position.value();
            if (playing_)
                enemy.velocity +=
                    (offset / (glm::length(offset) + 1) * 170.0F - enemy.velocity) * smoothing_per_tick(1);
            enemy.position.move_by(tick, enemy.velocity * tick_seconds);
            for (Body& shot : shots_) {
                if (shot.expiry_time > tick.start && is_within(enemy, shot, 20))
                    enemy.expiry_time = shot.expiry_time = tick.start;
            }
            if (playing_ && is_within(enemy, ship_, 26) && tick.start >= shield_end_time_) lose_life(tick);
            if (enemy.expiry_time <= tick.start) explode(enemy, tick);
        }
        std::erase_if(shots_, [&](const Body& shot) { return shot.expiry_time <= tick.start; });
        std::erase_if(enemies_, [&](const Body& enemy) { return enemy.expiry_time <= tick.start; });
    }

    /// Also schedules the explosion of nearby enemies.
    void explode(const Body& enemy, const Tick& tick) {
        blasts_.play({.position = enemy.position.value()});
        score_ += playing_ ? 10 : 0;
        best_ = std::max(best_, score_);
        schedule_explosions(enemy, 60, tick);
    }

    void lose_life(const Tick& tick) {
        --lives_;
        shield_end_time_ = tick.start + 2s;
        blasts_.play({.position = ship_.position.value(), .scale = 3});
        schedule_explosions(ship_, 350, tick);
    }

    void schedule_explosions(const Body& center, float radius, const Tick& tick) {
        for (Body& enemy : enemies_) {
            if (is_within(enemy, center, radius))
                enemy.expiry_time = std::min(enemy.expiry_time, tick.start + 90ms);
        }
    }

    /// Parallax: each layer has a camera that moves by a fraction of `center`.
    static void draw_stars(Canvas& canvas, glm::vec2 center) {
        Random random("stars");
        for (const float parallax : {0.2F, 0.5F}) {
            canvas.set_camera(Camera{center * parallax});
            for (int star = 0; star < 700; ++star)
                canvas.disc({random.uniform(-1700, 1700), random.uniform(-1300, 1300)}, 0.6F + 2 * parallax,
                            {rgb(0xB8C4FF, 0.2F + parallax)});
        }
    }

    void draw_ship(Canvas& canvas, glm::vec2 position) const {
        if (canvas.time() < shield_end_time_) canvas.disc(position, 32, {rgb(0x58B8FF, 0.3F)});
        const glm::vec2 nose = position + direction(heading_) * 20.0F;
        for (const float wing : {-2.5F, 2.5F}) {
            const glm::vec2 tip = position + direction(heading_ + wing) * 20.0F;
            canvas.line(tip, position, 5, {rgb(0x58B8FF)});
            canvas.line(tip, nose, 5, {});
        }
    }

    void draw_hud(Canvas& canvas) const {
        canvas.text("Score " + std::to_string(score_), {.position = {24, 20}, .size = 28});
        canvas.text("Best " + std::to_string(best_), {.position = {24, 56}, .size = 18, .color = gold});
        for (int life = 0; playing_ && life < lives_; ++life)
            canvas.disc({canvas.size().x - 32 - 28 * static_cast<float>(life), 36}, 9, {rgb(0x58B8FF)});
        if (playing_) return;
        const auto draw_centered = [&](const char* text, float y_offset, float size, Color color) {
            canvas.text(text, {.position = canvas.size() / 2.0F + glm::vec2(0, y_offset),
                               .anchor = {0.5F, 0.5F},
                               .size = size,
                               .color = color});
        };
        draw_centered(lives_ == 0 ? "Game over" : "Chain Reaction", -80, 72, gold);
        draw_centered("Enter or a click to play, Escape to quit", 10, 26, Color(1));
        draw_centered("Arrows or WASD fly. Space fires ahead, and the mouse wherever it points.", 56, 18,
                      rgb(0x9AA4D0));
    }

    App* app_;
    const int* swarm_;
    Random random_;
    bool playing_ = false;
    int score_ = 0;
    int best_ = 0;
    int lives_ = 3;
    float spawn_rate_ = 1;
    Body ship_;
    float heading_ = -pi / 2;
    Duration next_shot_time_{};
    Duration shield_end_time_{};
    Smooth<glm::vec2> camera_;
    std::vector<Body> shots_;
    std::vector<Body> enemies_;
    ParticleSystem blasts_{create_explosion()};
    ParticleSystem trail_{create_exhaust()};
    PlayId engine_ = trail_.play({});
};

}  // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Chain Reaction", .hint = "One hit can set off a whole swarm."});
    const int& swarm =
        app.tune("swarm", 12, {.min = 1, .max = 1000, .help = "Number of enemies in a swarm."});
    return app.run_scene(
        [&](const SceneContext& context) { return std::make_unique<Shooter>(app, swarm, context); });
}
