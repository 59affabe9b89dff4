#pragma once

#include <filesystem>
#include <map>

#include "bulkkot/core/input.hpp"
#include "bulkkot/core/time.hpp"
#include "bulkkot/io/parameters.hpp"

namespace bulkkot {

/// All external input of one scene, by tick. Playing it back reproduces the run.
struct Replay {
    /// Values by key, as `--set` takes them.
    using Settings = std::map<std::string, std::string>;

    /// The changes in one tick. Held input and `size` stay in effect until the next event.
    struct Event {
        std::int64_t tick = 0;
        Input input{};
        glm::vec2 size{};
        Settings settings{};
        std::optional<std::string> setup{};
    };

    /// More than an hour of continuous pointer motion.
    static constexpr std::size_t max_events = 500'000;

    std::string scene;
    std::string seed;
    glm::vec2 size;
    Settings settings;
    std::vector<Event> events{};
    std::int64_t ticks = 0;
    /// The title of the game, if the file gives it.
    std::string game{};
};

/// Records a Replay while a scene runs, up to `Replay::max_events`.
class ReplayWriter {
public:
    ReplayWriter(std::string game, std::string scene, std::string seed, glm::vec2 size,
                 const Parameters& parameters);

    void record_settings(const Parameters& parameters);
    void record_setup(std::string setup);
    void record_tick(const Input& input, glm::vec2 size);

    [[nodiscard]] const Replay& get_replay() const { return replay_; }

private:
    Replay replay_;
    Replay::Settings settings_;
    std::string setup_;
    Replay::Event next_;
};

inline constexpr std::string_view replay_extension = ".replay";

void save_replay(const Replay& replay, const std::filesystem::path& file);
/// Throws Error if the file cannot be read, or is of a newer version.
Replay load_replay(const std::filesystem::path& file);

}  // namespace bulkkot
