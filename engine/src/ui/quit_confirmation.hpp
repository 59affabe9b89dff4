#pragma once

#include <optional>
#include <set>

#include "ui/overlay_state.hpp"
#include "window/window.hpp"

namespace bulkkot {

/// Lets each scene ask about its unsaved work, the document first, and then closes the window.
class QuitConfirmation {
public:
    void start() { is_requested_ = true; }
    /// Call it once a frame. It shows the scene that asks. Cancel in any dialog ends the sequence.
    void update(OverlayState& state, Window& window);
    /// Whether the scene at `index` in `SceneManager::get_scenes` opened a dialog during the last sequence.
    [[nodiscard]] bool was_asked(std::size_t index) const { return asked_indices_.contains(index); }

private:
    bool is_requested_ = false;
    /// The number of scenes still to confirm. It is empty while a dialog waits, and after Cancel.
    std::optional<std::size_t> remaining_count_;
    std::set<std::size_t> asked_indices_;
};

}  // namespace bulkkot
