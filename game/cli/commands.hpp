#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "bulkkot/app/command_line.hpp"
#include "bulkkot/sprite/sheet_file.hpp"
#include "game/ladder/ladder_setup.hpp"
#include "game/ladder/name_file.hpp"

namespace game {

/// The ladder's players and results.
struct LadderOptions {
    Names names;
    NameFile file;
    std::optional<std::string> results;
    bool json = false;
    bool csv = false;

    [[nodiscard]] bool is_specified() const { return !names.empty() || !file.path.empty() || results; }
    /// Reads `file`, if it is set, and reports its players and skipped rows on standard error.
    [[nodiscard]] LadderSetup load_setup() const;
};

/// The options that `profile` has in addition to the built-in ones.
struct WorkloadOptions {
    std::optional<std::string> name;
    std::optional<int> count;
    std::optional<double> diameter;
};

struct SheetCommand {
    std::filesystem::path file;
    bool json = false;
    std::optional<std::filesystem::path> frames;
    std::optional<bulkkot::Grid> grid;
    std::optional<std::filesystem::path> export_file;
};

struct EffectKeysCommand {};

/// The values of the options that this program adds to those of every game.
struct Options {
    std::string scene;
    std::filesystem::path output;
    LadderOptions ladder;
    WorkloadOptions workload;
    SheetCommand sheet;
};

/// Returns the program's commands, whose options store their values in `options`.
std::vector<bulkkot::Command> create_commands(Options& options);

/// Prints the ladder's draw as JSON or CSV.
void print_draw(const LadderOptions& options, const bulkkot::PlayOptions& play);
/// Bakes the effect file `arguments.play.scene` to a sprite sheet.
void bake_sheet(bulkkot::Game& game, const bulkkot::Arguments& arguments);
/// Returns the workloads that `profile` measures; none for a scene or a document other than an effect.
std::vector<bulkkot::ScalableWorkload> select_workloads(const WorkloadOptions& options,
                                                        const bulkkot::Game& game,
                                                        const bulkkot::Arguments& arguments);
void run(const SheetCommand& command);
void run(const EffectKeysCommand& command);

}  // namespace game
