#pragma once

#include <optional>

#include "game/ladder/fairness.hpp"

namespace game {

/// A heat map of start column against end column over many draws.
class FairnessPanel {
public:
    /// Also runs part of the current trial. Returns whether the trial is unfinished.
    bool draw(int player_count);

private:
    std::optional<FairnessTrial> trial_;
    FairnessTrial::Generator generator_ = nullptr;
};

}  // namespace game
